"""A loop that writes to containers gets a fast copy, with them in forms that are quick to change.

Callers run the fast copy, and proofs rewrite it to the loop. Lean checks that the two are equal, so
nothing here is trusted.

`choice.py` tries a form for each container of a loop's state. `spread.py` finds where those forms
go, and writes in the functions that they are given to. `builder.py` makes the fast copy, `steps.py`
marks what its proof must follow, and `forms.py` has the types.
"""
