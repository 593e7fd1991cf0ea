"""Proving or refuting plain functions against fixtures and laws.

`contract` and `laws` read a contract. `inference` and `translation` find types at which it
compiles. The user's code runs only in a `sandbox`: see `invocation`, `scripts`, `trials` and
`symbolic`. `theorems` states what CPython found, and the `kernel` checks it. A law that stays open
goes to `induction`, which has a `memory`. The `judge` gives `verdicts`.
"""
