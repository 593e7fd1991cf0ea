"""`extract infer`: rules guessed from some recordings, and tried on the others.

`split` keeps part of the record out of the search. `vocabulary` lists the terms that a rule may
use, from the types that are `observed`, the model's own `calls`, and the `kinship` of numbers.
`changes` explains each field by `effects` under `conditions`; `invariants` and `relations` find
what holds of every reading. All three give `clauses`, of which `rule_files` makes rules.
`inference` tries those, and reports its `findings`.
"""
