"""Finding the objects in the pixels. This is ordinary Python, and is not translated."""
