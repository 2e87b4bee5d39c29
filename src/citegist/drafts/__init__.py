"""Prose and citations in LaTeX, Markdown and Typst source, for the readers, `check` and the language server."""
