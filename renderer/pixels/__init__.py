"""Turning a picture's stamps into the bytes of a PNG."""
