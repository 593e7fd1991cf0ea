"""From `model/claims.txt` to theorems about every run of the model.

    parser ─► predicates ─► settler ─► findings ─► review ─► additions
                               ▲                                 ▲
       far, watch, search, restarts, ranks, arguments     statements, principles, library,
                                              ▲           induction, crossings, stepping,
       inventor, invariants, phrases, measures, loops, hints     formulas, outlines

`settler` runs the model and Lean to learn how each claim can be proved, or why it cannot.
`review` tries each proof's statement in CPython, on invented worlds, and refuses vacuous ones.
`additions` is a pure function of the source and of those findings. `plan` joins the two.
"""
