from pathlib import Path
from typing import Annotated

import typer

from citegist.cli.options import LibraryFolder, opened


def command(
    context: typer.Context,
    paper: Annotated[str, typer.Argument(metavar="PAPER", help="An id in the library, or a PDF.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="Where the copy goes.")],
    words: Annotated[int | None, typer.Option(metavar="N", help="At most so many words. Default: 150.")] = None,
    sentences: Annotated[int | None, typer.Option(metavar="N", help="So many sentences.")] = None,
    method: Annotated[str, typer.Option(metavar="NAME", help="gist, gss, mus or mus-paper.")] = "gist",
    library: LibraryFolder = None,
) -> None:
    """Copy a paper's PDF with its summary highlighted.

    The marks are standard annotations, which other PDF readers show. The original is never changed.

    \b
    Examples:
      citegist highlight lee2020 -o lee2020-marked.pdf
      citegist highlight paper.pdf -o marked.pdf --sentences 10
    """
    from citegist.cli.terminal import counted, note

    with opened(context, library) as papers:
        summary = papers.highlight(paper, output, words=words, sentences=sentences, method=method)
    note(f"Highlighted {counted(len(summary.sentences), 'sentence')} in {output}.")
