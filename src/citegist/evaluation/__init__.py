"""The experiments of the two papers. Imported only by the eval commands, since it needs the `eval` extra."""
