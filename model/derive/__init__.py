"""What follows from the objects. Both `step` and the rules build on it."""
