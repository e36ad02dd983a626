"""Pure functions from what is known to what is shown: text, a picture and controls."""
