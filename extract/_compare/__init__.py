"""A model against a game's source: a run on which they differ, or the proof that there is none.

    levels ─► hunt ─► arena ─► real        proofs ─► agreement

`levels` wins its way through the game. In each level `hunt` chooses runs, with the help of
`branches`, `clicks` and `lookahead`, and `arena` plays them on both. Where none differs,
`proofs` tries every pair of states, and `agreement` writes that as Lean.
"""
