"""Finding what a record leaves out: choices, steps with no line, fields, and actions.

    clues ─► graph ─► trail ─► completion

Nothing here is trusted. It gives a complete run, which `check` and the kernel then replay.
"""
