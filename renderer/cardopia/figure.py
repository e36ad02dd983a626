"""The Stranger, whose mask changes with his luck."""

from renderer.stamps import Group, Layer, Sprite, group


def figure(mood: str) -> Group:
    return group(Layer(Sprite("cardopia/stranger", 400)), Layer(Sprite(f"cardopia/{mood}", 100), 0, 5))
