from typing import Annotated

import typer

from citegist.cli.options import LibraryFolder, PaperId, opened


def command(
    context: typer.Context,
    id: PaperId,
    parts: Annotated[list[str] | None, typer.Argument(metavar="[PART]...", help="Keys or files to take out.")] = None,
    library: LibraryFolder = None,
) -> None:
    """Say that a paper is several works.

    With no PART, each of its sources becomes a paper. `show` lists them.

    \b
    Examples:
      citegist split lee2020
      citegist split lee2020 erratum.pdf
    """
    from citegist.cli.views import listing

    with opened(context, library) as papers:
        listing(papers.split(id, *parts or ()), json=False)
