"""The things on the screen, as immutable values."""
