"""Finding how each thing in a scene changes.

A `table` has a row for each move. `questions` asks things of each row, the other files propose
effects, and `choices` finds the shortest list of "if these answers, that effect". `dynamics` goes
through the things in turn, and each may depend on what the earlier ones have just done.
"""
