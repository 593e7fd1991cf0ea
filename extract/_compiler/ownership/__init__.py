"""The pass `ownership`: which objects can be plain values, and which need a table.

docs/ownership.md has the argument that this is sound. `effects` says what an operation does to its
operands, `sharing` what may be the same object at one point, and `analysis` follows a definition.
"""
