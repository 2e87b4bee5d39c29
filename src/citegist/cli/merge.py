from typing import Annotated

import typer

from citegist.cli.options import LibraryFolder, opened


def command(
    context: typer.Context,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Two or more ids.")],
    library: LibraryFolder = None,
) -> None:
    """Say that several papers are one work.

    All their ids stay usable. `split` undoes it.

    \b
    Example:
      citegist merge lee2020 lee2019preprint
    """
    from citegist.cli.terminal import say
    from citegist.cli.views import line

    with opened(context, library) as papers:
        paper = papers.merge(*ids)
    say(f"Merged into {paper.id}, also known as {', '.join(paper.aliases)}.")
    line(paper)
