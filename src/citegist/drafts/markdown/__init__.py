"""Pandoc Markdown, Quarto, R Markdown and Manubot source."""
