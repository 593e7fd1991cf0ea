"""Evidence that translated Python means in Lean what it means in CPython.

subjects.py   compiles the functions of a file
cases.py      draws inputs, and runs them in CPython
judging.py    has Lean confirm each outcome, in the kernel and by `#eval`
harness.py    the three in a row; `python -m tests.differential` runs it on any file
batches.py    has the kernel judge many separate translations at once
corpus/       functions that must be accepted, and agree
refused/      functions that must be refused
programs/     random programs; `python -m tests.differential.generate` runs them
"""
