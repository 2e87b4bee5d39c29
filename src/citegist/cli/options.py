"""Options that several commands share, and opening the library for a command."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from citegist.errors import UnknownPaper, UnreadableFile

if TYPE_CHECKING:
    from citegist.library import Library

T = TypeVar("T")

LibraryFolder = Annotated[
    Path | None,
    typer.Option(
        "--library", metavar="DIR", help="The library's folder. Default: $CITEGIST_LIBRARY, else your data folder."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON Lines.")]
EncoderName = Annotated[
    str | None, typer.Option("--encoder", metavar="MODEL", help="Another encoder: a Hugging Face name or a folder.")
]
Device = Annotated[str, typer.Option("--device", metavar="NAME", help="Where the encoder runs: cpu or cuda.")]
WeightsFile = Annotated[Path | None, typer.Option("--weights", metavar="FILE", help="Your own, from `citegist train`.")]
Ray = Annotated[str | None, typer.Option("--ray", metavar="ADDRESS", help="Do the work on this Ray cluster.")]
Top = Annotated[int, typer.Option("--top", metavar="N", help="How many to list.")]
PaperId = Annotated[str, typer.Argument(metavar="ID", help="An id in the library.")]
Papers = Annotated[list[str], typer.Argument(metavar="PAPER...", help="An id in the library, or a file.")]


@contextmanager
def opened(
    context: typer.Context, folder: Path | None, encoder: str | None = None, device: str = "cpu", ray: str | None = None
) -> Iterator["Library"]:
    from citegist.cli.terminal import reporting
    from citegist.library import Library

    with (
        reporting() as progress,
        Library(folder or context.obj, encoder=encoder, device=device, ray=ray, progress=progress) as library,
    ):
        yield library


def for_each(items: Iterable[T], action: Callable[[T], None]) -> None:
    """A paper that fails is named, the rest are done, and the exit status is 1."""
    from citegist.cli.terminal import complain

    failed = False
    for item in items:
        try:
            action(item)
        except (UnknownPaper, UnreadableFile) as error:
            complain(str(error))
            failed = True
    if failed:
        raise typer.Exit(1)
