"""The colours that code draws with in the parlour. The rest are in the SVG sources."""

NIGHT = "#150e22"
DUSK = "#2c2347"
VIOLET = "#7a5aa8"
FELT = "#1d5a54"
CRIMSON = "#c9283e"
ROSE = "#ff6b7a"
MINT = "#7fe0c8"
