"""The user's model, running in Python: loading it, and reading a record with it.

`model` and `readings` hold the data. `loader` and `reader` produce it.
"""
