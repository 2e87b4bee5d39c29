"""A paper's sentences on the pages of its PDF. All that calls PDFium is meant to run in a worker process."""
