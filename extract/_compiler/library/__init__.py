"""Python's operators, builtins and methods, each with CPython's meaning.

A file holds the operations of one kind of value, and enters them in `table`. `catalogue` loads all.
"""
