"""A model against a game's source: a run on which they differ, or the proof that there is none.

    levels ─► hunt ─► arena ─► real        agreement ─► findings

`levels` wins its way through the game. In each level `hunt` chooses runs, with the help of
`branches`, `clicks` and `lookahead`, and `arena` plays them on both. `agreement` writes the proof.
"""
