"""Proofs by induction over loops and recursion, written from the typed terms.

The `outline` of a translation has its `sites`. The `search` runs the user's code: `probes` report
`runs`, some with `mutations` of the state, and the `tally` holds `candidates` against those.
These come from the `states` of real runs, by `templates` and `usual` forms. An invariant is chosen from that `evidence`. `marking` puts it into a
copy of the translation, about which `proofs` states the theorem.
"""
