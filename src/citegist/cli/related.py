import typer

from citegist.cli.options import AsJson, LibraryFolder, PaperId, Top, opened


def command(
    context: typer.Context, id: PaperId, top: Top = 10, json: AsJson = False, library: LibraryFolder = None
) -> None:
    """List a paper's neighbours, each with the reason.

    \b
    Example:
      citegist related lee2020
    """
    from citegist.cli.terminal import note, say, write_json
    from citegist.cli.views import described
    from citegist.shapes import listing_json

    with opened(context, library) as papers:
        found = papers.related(id, top=top)
    for rank, other in enumerate(found, 1):
        if json:
            write_json(listing_json(other.paper) | {"score": other.score, "reasons": other.reasons})
        else:
            say((described(other.paper), "bold"), indent=4, lead=f"{rank:>2}.")
            say((other.paper.id, "cyan"), f"  {' · '.join(other.reasons)}", indent=4)
    if not found:
        note("No paper in the library is related to it.")
