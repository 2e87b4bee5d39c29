"""LaTeX source, with natbib and biblatex citations."""
