"""Summaries and citation suggestions from your own papers, offline."""
