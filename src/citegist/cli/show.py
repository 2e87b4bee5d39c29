from typing import TYPE_CHECKING, Annotated

import typer

from citegist.cli.options import AsJson, LibraryFolder, Papers, for_each, opened

if TYPE_CHECKING:
    from citegist.paper import Paper


def show(
    context: typer.Context,
    papers: Papers,
    text: Annotated[bool, typer.Option("--text", help="Print the body too.")] = False,
    json: AsJson = False,
    library: LibraryFolder = None,
) -> None:
    """Show a paper as citegist read it.

    \b
    Examples:
      citegist show lee2020
      citegist show paper.pdf --json
    """
    from citegist.cli.terminal import write_json
    from citegist.shapes import paper_json

    with opened(context, library) as found:
        for_each(
            papers, lambda name: write_json(paper_json(found.get(name))) if json else _print(found.get(name), text)
        )


def _print(paper: "Paper", whole: bool) -> None:
    from citegist.cli.terminal import counted, say
    from citegist.cli.views import heading

    heading(paper.title, paper.id, *paper.aliases)
    for fact in ("; ".join(paper.authors), " · ".join(map(str, filter(None, (paper.year, paper.venue, paper.doi))))):
        if fact:
            say(fact)
    if paper.abstract:
        say()
        say(("Abstract", "bold"))
        say(" ".join(paper.abstract), indent=2)
    say()
    sentences = sum(len(section.sentences) for section in paper.sections)
    say(("Text", "bold"), f"  {counted(sentences, 'sentence')}" if sentences else "  none")
    for section in paper.sections:
        say((section.heading or "(no heading)", "bold" if whole else ""), indent=2 * (section.level or 1))
        starts = sorted({0, *section.paragraph_starts}) if whole and section.sentences else []
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            say(" ".join(section.sentences[start:end]), indent=2)
            say()
    say()
