"""Papers and edges, derived from records: merging duplicates, resolving references, reading neighbours."""
