from typing import Annotated

import typer

from citegist.cli.options import AsJson, LibraryFolder, Top, opened
from citegist.errors import InvalidArgument


def command(
    context: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="WORDS...", help="Words, names or a year.")] = None,
    author: Annotated[str, typer.Option(metavar="NAME", help="Only papers by this author.")] = "",
    year: Annotated[str | None, typer.Option(metavar="YEARS", help="Such as 2019, 2015-2020 or 2015-.")] = None,
    top: Top = 20,
    json: AsJson = False,
    library: LibraryFolder = None,
) -> None:
    """Find papers by words, author or year.

    \b
    Examples:
      citegist search street trees
      citegist search --author Okafor --year 2015-2020
    """
    from citegist.cli import terminal, views

    if not (words or author or year):
        raise InvalidArgument("Give some words, --author or --year. `citegist list` shows every paper.")
    with opened(context, library) as papers:
        found = papers.search(" ".join(words or ()), author=author, year=year, top=top)
        views.listing(found, json)
        if not found:
            terminal.note("No paper matches." if len(papers) else views.EMPTY_LIBRARY)
