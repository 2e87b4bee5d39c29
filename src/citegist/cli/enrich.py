from typing import TYPE_CHECKING, Annotated

import typer

from citegist.cli.options import LibraryFolder, opened

if TYPE_CHECKING:
    from citegist.enrich.enriching import Enrichment

_NOUNS = {"abstract": "abstract", "doi": "DOI", "venue": "venue", "references": "reference list"}


def command(
    context: typer.Context,
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Only these papers.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what would be sent, and send nothing.")] = False,
    outside: Annotated[
        int | None,
        typer.Option(metavar="N", help="Also the N most cited works that you lack. Default: 50, or 0 with IDs."),
    ] = None,
    api_key: Annotated[str | None, typer.Option(metavar="KEY", help="Default: $OPENALEX_API_KEY, else none.")] = None,
    refresh: Annotated[bool, typer.Option("--refresh", help="Ask again about works that were not found.")] = False,
    library: LibraryFolder = None,
) -> None:
    """Fill in abstracts, DOIs, venues and references from OpenAlex (online).

    The only command that sends anything out: the DOI, or else the title, of each work with a gap. Your own fields
    are never changed. A run that stops goes on where it was.

    \b
    Examples:
      citegist enrich --dry-run
      citegist enrich lee2020
    """
    from citegist.cli.terminal import note, say

    with opened(context, library) as papers:
        report = papers.enrich(*ids or (), outside=outside, api_key=api_key, refresh=refresh, dry_run=dry_run)
    if not dry_run:
        _finish(report)
        return
    for question in report.questions:
        say(f"{question.kind:<6}{question.value}  ", (f"({question.paper or 'outside'})", "dim"))
    note("Nothing was sent." if report.questions else "There is no new DOI or title to send.")


def _finish(report: "Enrichment") -> None:
    from citegist.cli.terminal import complain, counted, say

    filled = [counted(report.filled[name], noun) for name, noun in _NOUNS.items() if report.filled[name]]
    works = f"{counted(report.papers, 'paper')} and {counted(report.outside, 'outside work')}"
    say(
        f"Filled {', '.join(filled)} for {works}" if filled else "Filled nothing",
        f" ({counted(report.requests, 'request')}).",
    )
    if report.not_found:
        say(f"OpenAlex has no sure match for {counted(report.not_found, 'work')}.")
    if report.stopped:
        complain(
            f"{report.stopped} Nothing is lost: run `citegist enrich` again for {counted(report.left, 'more work')}."
        )
        raise typer.Exit(1)
