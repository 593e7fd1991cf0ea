"""From a function's syntax to a typed term, one file a kind of construct.

Annotations are hints, since Python does not enforce them: a function is translated at the types
that its callers pass. `builder` holds the state that the other files share.
"""
