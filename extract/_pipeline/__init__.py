"""`check`, `prove`, `solve`, `pack` and `verify`, each wired once. Nothing here prints."""
