"""The search index: a cache of each paper's terms, vectors and citers, in segments that are never changed."""
