"""From typed terms to Lean source that a person can read."""
