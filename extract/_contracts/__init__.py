"""Proving or refuting plain functions against fixtures and laws.

`contract` and `laws` read a contract. `inference` and `translation` find types at which it
compiles. The user's code runs only in a `sandbox`: see `invocation`, `scripts`, `trials`.
`theorems` states what CPython found, the `kernel` checks it, and the `judge` gives `verdicts`.
"""
