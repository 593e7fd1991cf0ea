"""Taking the screens apart. `scenes` runs the other files, each on what the last one left."""
