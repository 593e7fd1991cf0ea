"""Python searches a level, and writes what it found as Lean for the kernel to check.

    levels ─► search ─► certificates, runs ─► conclusions ─► answers

Nothing here is trusted: a wrong search gives Lean that does not build.
"""
