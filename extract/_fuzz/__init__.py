"""Testing a model beyond its record.

`walks` looks for runs that break a rule or an invariant, `strength` for what the rules leave
open, `branches` for what the record leaves untried, and `comparison` for faults of the translation.
`campaign` runs them, and `findings` holds what they found.
"""
