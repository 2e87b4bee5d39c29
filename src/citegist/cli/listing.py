import typer

from citegist.cli.options import AsJson, LibraryFolder, opened


def list_(context: typer.Context, json: AsJson = False, library: LibraryFolder = None) -> None:
    """List the library's papers, one a line.

    \b
    Example:
      citegist list --json
    """
    from citegist.cli import terminal, views
    from citegist.shapes import listing_json

    with opened(context, library) as papers:
        if not len(papers):
            terminal.note(views.EMPTY_LIBRARY)
        for paper in papers.papers():
            if json:
                terminal.write_json(listing_json(paper))
            else:
                views.line(paper)
