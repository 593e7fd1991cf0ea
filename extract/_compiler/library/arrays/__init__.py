"""NumPy, as docs/arrays.md describes it.

A type says which ranks and dtypes a value may have, and Lean's value says which it has. So an entry
here only has to name a superset: the runtime decides the rest, and does NumPy's checks.
"""
