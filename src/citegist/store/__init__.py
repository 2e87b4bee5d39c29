"""The SQLite file that is the only truth of a library."""
