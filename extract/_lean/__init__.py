"""Finding and running Lean. It knows nothing of models: `_proof` writes what is built here."""
