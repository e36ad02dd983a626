"""The SVG sources, and the scripts that turn them into sprites and into the pictures of the docs."""
