"""Proving or refuting plain functions against fixtures and laws.

`reading` and `laws` read a contract. `inference` and `translating` find types at which it compiles.
The user's code runs only in a `sandbox`: see `calling`, `scripts` and `fuzzing`. `theorems` states
what CPython found, the `kernel` checks it, and `judging` turns all that into `verdicts`.
"""
