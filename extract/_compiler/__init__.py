"""From Python source to Lean definitions, without running the source.

`sources/` finds what a name refers to. `lowering/` turns functions into the typed terms of `ir`,
with the operations of `library/`. `printing/` spells them in Lean. `program` drives the three.
"""
