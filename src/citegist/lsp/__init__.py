"""The language server: citations suggested, explained and checked inside an editor."""
