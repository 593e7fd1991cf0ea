"""Finding how each thing in a scene changes.

A `table` has a row for each move. `questions` asks things of each row, the other files propose
effects, and `choices` finds the shortest list of "if these answers, that effect". `painting` does
the same for the board's `edits`. Where the list stays long, both try the tests of `memory` too.
`dynamics` goes through the things in turn, and each may depend on what the earlier ones have done.
"""
