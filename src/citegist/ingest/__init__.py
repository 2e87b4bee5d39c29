"""Getting the user's files into the library: finding them, reading them, and writing what changed."""
