from pathlib import Path
from typing import Annotated

import typer

from citegist.cli.options import EncoderName, LibraryFolder, opened


def add(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files and folders.", readable=False)],
    library: LibraryFolder = None,
    encoder: EncoderName = None,
) -> None:
    """Add files and folders to the library.

    Reads PDF, BibTeX, JATS and JSON Lines. A second run skips what is unchanged.

    \b
    Examples:
      citegist add ~/papers
      citegist add references.bib new-paper.pdf
    """
    from citegist.cli.views import finish_import

    with opened(context, library, encoder) as papers:
        finish_import(papers.add(*paths))
