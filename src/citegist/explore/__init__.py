"""Questions about the library: what a paper is linked to, what is missing, what is related, and what is wrong."""
