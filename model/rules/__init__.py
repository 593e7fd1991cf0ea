"""One rule to a file. Rules compare two readings, and never call `step`."""
