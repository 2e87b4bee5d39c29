from typing import Annotated

import typer

from citegist.cli.options import LibraryFolder, PaperId, opened


def command(
    context: typer.Context,
    id: PaperId,
    key: Annotated[str | None, typer.Option(help="A new id. The old one stays as an alias.")] = None,
    title: Annotated[str | None, typer.Option(help="The title.")] = None,
    author: Annotated[list[str] | None, typer.Option(help='"Family, Given"; once for each author.')] = None,
    year: Annotated[int | None, typer.Option(help="The year.")] = None,
    venue: Annotated[str | None, typer.Option(help="The journal or proceedings.")] = None,
    doi: Annotated[str | None, typer.Option(help="The DOI.")] = None,
    volume: Annotated[str | None, typer.Option(help="The volume.")] = None,
    issue: Annotated[str | None, typer.Option(help="The issue.")] = None,
    pages: Annotated[str | None, typer.Option(help="Such as 12-19.")] = None,
    library: LibraryFolder = None,
) -> None:
    """Correct a paper's key, title or other details.

    Your files are not changed, and the correction holds when they are read again.

    \b
    Example:
      citegist edit lee2020priors --key lee2020 --title "Priors for parsing"
    """
    from citegist.cli.views import line

    with opened(context, library) as papers:
        place = {"venue": venue, "doi": doi, "volume": volume, "issue": issue, "pages": pages}
        line(papers.edit(id, key=key, title=title, authors=author or None, year=year, **place))
