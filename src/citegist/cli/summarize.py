from typing import TYPE_CHECKING, Annotated

import typer

from citegist.cli.options import AsJson, EncoderName, LibraryFolder, Papers, for_each, opened

if TYPE_CHECKING:
    from citegist.summarize.summary import Summary


def command(
    context: typer.Context,
    papers: Papers,
    words: Annotated[int | None, typer.Option(metavar="N", help="At most so many words. Default: 150.")] = None,
    sentences: Annotated[int | None, typer.Option(metavar="N", help="So many sentences.")] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help="mus or mus-paper.")] = "mus",
    json: AsJson = False,
    library: LibraryFolder = None,
    encoder: EncoderName = None,
) -> None:
    """Summarize papers in their own best sentences.

    \b
    Examples:
      citegist summarize lee2020
      citegist summarize paper.pdf --sentences 3
    """
    from citegist.cli.terminal import write_json
    from citegist.shapes import as_json

    with opened(context, library, encoder) as found:

        def summarize_one(paper: str) -> None:
            summary = found.summarize(paper, words=words, sentences=sentences, method=method)
            write_json(as_json(summary)) if json else _print(summary)

        for_each(papers, summarize_one)


def _print(summary: "Summary") -> None:
    from citegist.cli.terminal import say
    from citegist.cli.views import heading, origin, page, quotes

    heading(summary.title, summary.id)
    say()
    for sentence in summary.sentences:
        say(sentence.text, *origin(page(sentence.page)), indent=2, lead="•")
    if not summary.has_body:
        say(("The library has no full text of this paper. Add its PDF to get a summary.", "yellow"))
    elif not summary.sentences:
        say(("No sentence is that short. Allow more words.", "yellow"))
    if summary.abstract:
        say(("The authors' abstract", "bold"))
        say(" ".join(summary.abstract), indent=2)
    if summary.cited_for:
        say(("What other papers say of it", "bold"))
        quotes(summary.cited_for, indent=2)
    say()
