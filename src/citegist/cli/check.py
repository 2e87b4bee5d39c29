from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from citegist.cli.options import AsJson, LibraryFolder, WeightsFile, opened

if TYPE_CHECKING:
    from citegist.check.finding import Finding

_TITLES = {
    "unknown-key": "Unknown keys",
    "needs-citation": "Sentences that probably need a citation",
    "uncited-paper": "Close to this draft, but not cited",
}


def command(
    context: typer.Context,
    draft: Annotated[Path, typer.Argument(metavar="DRAFT", help="A file, a project's folder or an Overleaf zip.")],
    threshold: Annotated[
        float | None, typer.Option(metavar="SCORE", help="Flag sentences from this score up; 0.5 flags more.")
    ] = None,
    weights: WeightsFile = None,
    json: AsJson = False,
    library: LibraryFolder = None,
) -> None:
    """Find a draft's missing citations and unknown keys.

    Reads LaTeX, Markdown, Quarto, Typst and Word, and changes nothing.

    \b
    Examples:
      citegist check thesis.tex
      citegist check chapter.docx --json
    """
    from citegist.cli import terminal, views
    from citegist.shapes import as_json

    with opened(context, library) as papers:
        findings = papers.check(draft, threshold=threshold, weights=weights)
        if not len(papers):
            terminal.note(views.EMPTY_LIBRARY)
    if json:
        for finding in findings:
            terminal.write_json(as_json(finding))
        return
    for kind, group in groupby(findings, lambda finding: finding.kind):
        alike = list(group)
        terminal.say((f"{_TITLES[kind]} ({len(alike)})", "bold yellow"))
        terminal.say()
        for finding in alike:
            _print(finding)
    if not findings:
        terminal.say("Nothing found.")


def _print(finding: "Finding") -> None:
    from citegist.cli.terminal import say
    from citegist.cli.views import described
    from citegist.paper import Work

    def papers(indent: int, lead: str = "") -> None:
        for each in finding.suggestions:
            work = Work(title=each.title, authors=each.authors, year=each.year)
            say((each.id, "cyan"), f"  {described(work)}", indent=indent, lead=lead)

    if finding.kind == "uncited-paper":
        papers(0)
        say((f"nearest to {_place(finding)}", "dim"), indent=2)
        say((finding.text, "dim"), indent=2)
    else:
        say((_place(finding), "bold"))
        say(finding.text, indent=2)
        if finding.advice:
            say(finding.advice, indent=2)
        if finding.fits:
            papers(4, "  •")
        elif finding.suggestions and not (finding.advice and finding.kind == "unknown-key"):
            say(("Nothing in your library seems to fit.", "dim"), indent=2)
    say()


def _place(finding: "Finding") -> str:
    """As "file:line", which terminals and editors turn into a link."""
    path = Path(finding.file)
    file = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return "  ".join(filter(None, (f"{file}:{finding.line}" if finding.line else str(file), finding.heading)))
