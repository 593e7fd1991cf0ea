"""The primitives, a file for each part of `lean/Extract/`."""
