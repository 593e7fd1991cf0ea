"""Certificates: sealing a proved project in a zip, and checking one that nobody vouches for.

`sealing` makes the entries, and `archives` writes and reads the zip. `verifying` checks them:
`regenerating` derives the Lean from source and data alone, and `rechecking` has Lean judge it.
`logs` holds the data to a log's lines, by the types that `annotations` reads from the source, and
`fresh` writes out what was checked.
"""
