"""The source of a draft: a file here for each file there."""
