"""Sentences, citation markers, reference strings, names and titles."""
