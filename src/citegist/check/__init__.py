"""Checking a whole draft against the library."""
