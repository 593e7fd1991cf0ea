"""Random well-typed programs: `grammar.py` says what they may contain, `writing.py` writes them."""
