from typing import Annotated

import typer

from citegist.cli.options import LibraryFolder, for_each, opened


def command(
    context: typer.Context,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Ids in the library, or files that were added.")],
    library: LibraryFolder = None,
) -> None:
    """Take papers out of the library.

    A file stands for all that came from it. The files are not touched, and `add` brings them back.

    \b
    Example:
      citegist remove lee2020
    """
    from citegist.cli.terminal import say

    with opened(context, library) as papers:

        def remove_one(id: str) -> None:
            papers.remove(id)
            say(f"Removed {id}.")

        for_each(dict.fromkeys(ids), remove_one)
