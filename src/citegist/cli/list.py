import typer

from citegist.cli.options import AsJson, LibraryFolder, opened


def command(context: typer.Context, json: AsJson = False, library: LibraryFolder = None) -> None:
    """List the library's papers, one a line.

    \b
    Example:
      citegist list --json
    """
    from citegist.cli import terminal, views

    with opened(context, library) as papers:
        if not len(papers):
            terminal.note(views.EMPTY_LIBRARY)
        views.listing(papers.papers(), json)
