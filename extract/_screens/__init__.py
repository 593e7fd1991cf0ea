"""Screens and sprites. Their Lean forms are in `lean/Extract/Drawing/`."""
