"""Which file an import names. The loader and the compiler both ask here, so they agree."""
