"""Python's operators, builtins and methods, each with CPython's meaning.

An operation takes terms and writes primitives. A file holds those of one kind of value, and enters
them in `table`; `catalogue` loads all. What is easier said in Python stands in `prelude/`.
"""
