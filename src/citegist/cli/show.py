from typing import TYPE_CHECKING, Annotated

import typer

from citegist.cli.options import AsJson, LibraryFolder, Papers, for_each, opened

if TYPE_CHECKING:
    from citegist.explore.connections import Connections
    from citegist.paper import Paper


def command(
    context: typer.Context,
    papers: Papers,
    text: Annotated[bool, typer.Option("--text", help="Print the body too.")] = False,
    json: AsJson = False,
    library: LibraryFolder = None,
) -> None:
    """Show a paper, what it cites, who cites it, and what they say of it.

    \b
    Examples:
      citegist show lee2020
      citegist show paper.pdf --json
    """
    from citegist.cli.terminal import write_json
    from citegist.shapes import paper_json

    with opened(context, library) as found:

        def show_one(name: str) -> None:
            paper = found.get(name)
            if json:
                write_json(paper_json(paper))
                return
            _print(paper, text)
            _print_links(paper, found.connections(name) if name in found else None)

        for_each(papers, show_one)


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


def _print_links(paper: "Paper", links: "Connections | None") -> None:
    from citegist.cli.terminal import counted, say
    from citegist.cli.views import described, quotes

    if paper.references:
        held = sum(bool(reference.paper) for reference in paper.references)
        say(("Cites", "bold"), f"  {counted(len(paper.references), 'work')}, {held} in the library")
        for reference in sorted(paper.references, key=lambda reference: not reference.paper):
            label = (f"{reference.paper}  ", "cyan") if reference.paper else ""
            say(label, described(reference, reference.text or reference.key), indent=4, lead="  •")
        say()
    if links and links.cited_by:
        say(("Cited by", "bold"), f"  {counted(len(links.cited_by), 'paper')}")
        for citer in links.cited_by:
            say((f"{citer.id}  ", "cyan"), described(citer), indent=4, lead="  •")
            quotes((quote for quote in links.quotes if quote.source == citer.id), indent=6, own=citer.id)
        say()
    if links:
        say(("Sources", "bold"))
        for file in links.files:
            say(file, indent=2)
        say()
