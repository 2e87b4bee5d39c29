import typer

from citegist.cli.options import AsJson, LibraryFolder, Top, opened


def command(context: typer.Context, top: Top = 20, json: AsJson = False, library: LibraryFolder = None) -> None:
    """List the works that your papers cite and you lack.

    \b
    Example:
      citegist missing --top 10
    """
    from citegist.cli.terminal import note, write_json
    from citegist.cli.views import missing_work
    from citegist.shapes import as_json

    with opened(context, library) as papers:
        found = papers.missing(top=top)
    for rank, work in enumerate(found, 1):
        write_json(as_json(work)) if json else missing_work(work, f"{rank:>2}.")
    if not found:
        note("No reference leads outside the library. Reference lists come with PDFs and other full texts.")
