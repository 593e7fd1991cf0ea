"""Proofs by induction over loops and recursion, written from the typed terms."""
