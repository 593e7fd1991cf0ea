"""Certificates: sealing a proved project in a zip, and checking one that nobody vouches for.

`seal` makes the entries, and `archives` writes and reads the zip. To check them, `regeneration`
derives the Lean from source and data alone, and `recheck` has Lean judge it. `logs` holds the data
to a log's lines, by the types that `annotations` reads from the source.
"""
