"""One meaning for a project's modules.

`resolver.py` says which file an import names: the loader and the compiler both ask it, so they
agree. `parser.py` reads one, and `expectations.py` compares the live modules with what was
translated.
"""
