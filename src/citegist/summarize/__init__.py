"""Extractive summaries: a module per method scores sentences, and one selection picks them under a budget."""
