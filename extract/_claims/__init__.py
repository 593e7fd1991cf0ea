"""From `model/claims.txt` to theorems about every run of the model.

    parsing ─► resolving ─► settling ─► findings ─► review ─► generating
                               ▲
              watching, searching, induction, own_proofs

`settling` runs the model and Lean to learn how each claim can be proved, or why it cannot.
`review` tries each proof's statement in CPython, on what `far` invents, and refuses vacuous ones.
`generating` is a pure function of the source and of those findings. `planning` joins the two.
"""
