"""The pass `infer`: from desugared syntax to typed terms, one file a kind of construct.

Annotations are hints, since Python does not enforce them: a function is inferred at the types that
its callers pass. Whether a call changes an object is known from its receiver's type, never from its
name.
"""
