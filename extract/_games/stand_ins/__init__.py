"""What the compiler reads in the place of some names, in the engine's modules of the same names.

The files are translated, and never run. Like the prelude, they may call `intrinsic`.
"""
