"""The passes from objects and jumps to the pure terms that Lean reads, a file each."""
