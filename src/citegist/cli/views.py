"""The pieces of output that several commands show."""

from collections.abc import Iterable
from pathlib import Path

import typer

from citegist.cli.terminal import Piece, clean, complain, counted, out, say, styled, write_json
from citegist.explore.connections import Missing
from citegist.ingest.report import Report
from citegist.paper import Paper, Quote, Work
from citegist.shapes import listing_json
from citegist.text.names import byline

EMPTY_LIBRARY = "The library is empty. Add papers with `citegist add FOLDER`."


def heading(title: str | None, *details: str | None) -> None:
    say((title or "(no title)", "bold"))
    say((" · ".join(filter(None, details)), "cyan"))


def line(paper: Paper) -> None:
    """One line for a paper, cut to the terminal's width."""
    columns = (f"{paper.id:<26}", f"  {byline(paper.authors, paper.year):<28}", f"  {paper.title or '(no title)'}")
    if out.is_terminal:
        out.print(styled((columns[0], "cyan"), (columns[1], "dim"), columns[2]), no_wrap=True, overflow="ellipsis")
    else:
        print(clean("".join(columns)))


def described(work: Work, otherwise: str | None = None) -> str:
    people = byline(work.authors, work.year)
    if not work.title:
        return otherwise or people
    return f"{work.title} ({people})" if people else work.title


def missing_work(work: Missing, lead: str) -> None:
    say((described(work, work.text), "bold"), indent=4, lead=lead)
    facts = (f"cited by {len(work.cited_by)} of your papers", work.venue, work.doi and f"doi:{work.doi}")
    say((" · ".join(filter(None, facts)), "cyan"), indent=4)
    quotes(work.quotes[:1], indent=4)
    say()


def listing(papers: Iterable[Paper], json: bool) -> None:
    for paper in papers:
        write_json(listing_json(paper)) if json else line(paper)


def quotes(found: Iterable[Quote], indent: int, own: str = "") -> None:
    for quote in found:
        source = [] if quote.source == own else [quote.source]
        say(f"“{quote.text}”", *origin(*source, page(quote.page)), indent=indent)


def page(number: int | None) -> str:
    return f"p. {number}" if number else ""


def origin(*parts: str) -> list[Piece]:
    return [(f" ({', '.join(filter(None, parts))})", "dim")] if any(parts) else []


def finish_import(report: Report) -> None:
    for failure in report.failures:
        path = Path(failure.path)
        complain(f"{path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path}: {failure.cause}")
    files = [
        f"{count:,} {state}"
        for count, state in (
            (report.read, "read"),
            (report.unchanged, "unchanged"),
            (report.passed_over, "passed over"),
            (len({failure.path for failure in report.failures}), "with errors"),
        )
        if count
    ]
    gone = f", {report.removed:,} gone" if report.removed else ""
    say((f"Added {counted(report.added, 'paper')}{gone}.", "bold"), f" Files: {', '.join(files) or 'none found'}.")
    say(f"The library has {counted(report.papers, 'paper')} and {counted(report.links, 'citation')} among them.")
    if report.attachments_missing:
        total = report.attachments_found + report.attachments_missing
        say(
            f"Found {report.attachments_found:,} of {counted(total, 'attached PDF')}; the other entries are in without "
            "their text. `citegist doctor` names them. If they have moved, add again with --attachments DIR."
        )
    if report.failures:
        raise typer.Exit(1)
