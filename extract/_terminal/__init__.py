"""Showing verdicts, recordings and screens in a terminal. Users' text is never markup."""
