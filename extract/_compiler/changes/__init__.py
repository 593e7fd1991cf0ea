"""Shows, from the source alone, that no code of the project changes what is translated.

The code that is not translated may be any Python, so this follows references through all of it:
which objects each variable, item and attribute may hold, until nothing more is learned. What is
translated is marked where it is made, and the mark travels with it. A use of a marked object
passes only if it is known to be harmless.

`references.py` has the objects, `slots.py` what they hold, `heap.py` reading and writing them,
`calls.py` and `libraries.py` calling them, `twins.py` keeping calls apart, `variables.py` the
scopes, `flow.py` the walk over the syntax, and `verdict.py` what is marked and refused.
"""
