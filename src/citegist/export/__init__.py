"""Papers as BibTeX, RIS, CSL JSON, JSON Lines and GraphML."""
