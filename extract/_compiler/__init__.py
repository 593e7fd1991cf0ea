"""From Python source to Lean definitions, without running the source.

`program` is the interface, and `passes` lists the steps. docs/architecture.md says how they fit
together.
"""
