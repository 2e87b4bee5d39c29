"""A module per file format, each turning a file into papers."""
