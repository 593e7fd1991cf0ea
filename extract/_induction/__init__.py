"""Proofs by induction over loops and recursion, written from the typed terms.

The `outline` of a translation has its `sites`. The `search` runs the user's code: `probes` report
`runs`, some with `mutations` of the state. `candidates` come from the `states` of the real runs, by
`templates` and `usual` forms, and the `tally` holds them against the disturbed runs. An invariant
is chosen from that `evidence`, with what the user has `stated`, and chosen again in later `rounds`.
`marking` puts it into a copy of the translation, about which `proofs` states the theorem. `solver`
serves the searches for a counterexample.
"""
