"""Python searches a level, and writes what it found as Lean for the kernel to check.

    levels ─► search ─► certificates, runs ─► conclusions ─► answers

`clicks` gives a level one click for each region: `regions` finds them, and `questions` lets the
kernel check them. Nothing here is trusted: a wrong search gives Lean that does not build.
"""
