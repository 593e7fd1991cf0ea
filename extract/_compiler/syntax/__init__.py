"""A function's syntax, prepared once for all the types at which it is translated."""
