"""Citation suggestions: choosing the context, retrieving candidates, ranking them, and quoting evidence."""
