from typing import TYPE_CHECKING, Annotated, Any

import typer

from citegist.cli.options import AsJson, Device, EncoderName, LibraryFolder, Ray, WeightsFile, for_each, opened
from citegist.errors import InvalidArgument

if TYPE_CHECKING:
    from citegist.library import Library
    from citegist.summarize.summary import Summary


def command(
    context: typer.Context,
    papers: Annotated[
        list[str] | None, typer.Argument(metavar="PAPER...", help="An id in the library, or a file.")
    ] = None,
    words: Annotated[int | None, typer.Option(metavar="N", help="At most so many words. Default: 150.")] = None,
    sentences: Annotated[int | None, typer.Option(metavar="N", help="So many sentences.")] = None,
    method: Annotated[
        str, typer.Option(metavar="NAME", help="gist, gss, mus, mus-paper, hiporank, pacsum, textrank or lead.")
    ] = "gist",
    explain: Annotated[bool, typer.Option("--explain", help="Say why each sentence was chosen.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="Write a Markdown digest of the library.")] = False,
    weights: WeightsFile = None,
    json: AsJson = False,
    library: LibraryFolder = None,
    encoder: EncoderName = None,
    device: Device = "cpu",
    ray: Ray = None,
) -> None:
    """Summarize papers in their own best sentences.

    \b
    Examples:
      citegist summarize lee2020 --explain
      citegist summarize paper.pdf --sentences 3
      citegist summarize draft.tex --words 150
      citegist summarize --all > digest.md
    """
    from citegist.cli.terminal import write_json
    from citegist.shapes import as_json

    if bool(papers) == everything:
        raise InvalidArgument("Name the papers to summarize, by id or file, or else give --all.")
    wanted: dict[str, Any] = {
        "words": words,
        "sentences": sentences,
        "method": method,
        "weights": weights,
        "explain": explain,
    }

    def show(summary: "Summary") -> None:
        write_json(as_json(summary)) if json else _print(summary)

    with opened(context, library, encoder, device, ray) as found:
        if papers:
            for_each(papers, lambda paper: show(found.summarize(paper, **wanted)))
        elif json:
            for_each(found.summarize_all(**wanted), show)
        else:
            _write_digest(found, wanted)


def _write_digest(library: "Library", wanted: dict[str, Any]) -> None:
    from citegist.cli.terminal import counted, write_bytes
    from citegist.summarize.digest import digest_entry

    summaries = library.summarize_all(**wanted)
    write_bytes(f"# A digest of {counted(len(library), 'paper')}\n\n".encode())
    for paper, summary in zip(list(library.papers()), summaries, strict=False):
        write_bytes(digest_entry(paper, summary).encode())


def _print(summary: "Summary") -> None:
    from citegist.cli.terminal import say
    from citegist.cli.views import heading, origin, page, quotes

    heading(summary.title, summary.id)
    say()
    chapter = None
    for sentence in summary.sentences:
        if sentence.chapter != chapter:
            say((chapter := sentence.chapter or "", "bold"))
        say(sentence.text, *origin(page(sentence.page)), indent=2, lead="•")
        if sentence.reasons:
            say((f"Why: {'; '.join(sentence.reasons)}. From “{sentence.heading or 'the opening'}”.", "dim"), indent=4)
        if sentence.weighed_in:
            say((f"Cited works that weighed in: {'; '.join(sentence.weighed_in)}", "dim"), indent=4)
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
