"""The colours that every game's pictures share. A game's own are in its folder."""

INK = "#24161c"
CREAM = "#fff4dc"
WHITE = "#ffffff"
GOLD = "#ffc83d"
GREY = "#b9b4c4"
