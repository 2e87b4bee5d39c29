"""Typst source."""
