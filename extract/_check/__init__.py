"""Judging a model in Python: its rules, the replay of `step`, and the pixels of `render`.

`checker` runs `rules` and `replay`. What they find is the plain data of `verdicts`.
"""
