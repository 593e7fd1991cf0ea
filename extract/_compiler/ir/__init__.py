"""The typed terms that every pass reads and writes, and the runtime's primitives as data."""
