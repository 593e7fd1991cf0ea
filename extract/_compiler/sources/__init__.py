"""What the names in a user's files refer to: modules, classes, annotations and constants."""
