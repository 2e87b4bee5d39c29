"""The page and its JSON API, over the `Library` facade."""
