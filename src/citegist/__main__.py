"""`python -m citegist`."""

from citegist.cli import main

main()
