"""What the train and eval commands share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from citegist.cli.options import opened
from citegist.errors import CitegistError, InvalidArgument

if TYPE_CHECKING:
    from citegist.progress import Progress
    from citegist.training.corpus import Corpus

Corpora = Annotated[
    list[Path] | None, typer.Argument(metavar="[CORPUS]...", help="Files or folders of papers. Default: your library.")
]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="PATH", help="Where to write.")]
Seed = Annotated[int, typer.Option(metavar="N", help="Seeds every random choice.")]
Setting = Annotated[str, typer.Option(metavar="NAME", help="transductive, or inductive: no edges between splits.")]
TrainingDevice = Annotated[str | None, typer.Option("--device", metavar="NAME", help="cpu or cuda. Default: any GPU.")]
Epochs = Annotated[int, typer.Option(metavar="N", min=1, help="Each ends with a validation and a checkpoint.")]
BatchSize = Annotated[int, typer.Option(metavar="N", min=1, help="Papers in a step.")]
Steps = Annotated[int | None, typer.Option(metavar="N", min=1, help="At most so many steps an epoch.")]
Negatives = Annotated[int, typer.Option(metavar="N", min=1, help="Uncited papers for each cited one.")]

_FOR_TRAINING = ("torch", "transformers", "accelerate", "lightgbm", "onnx", "scipy", "rouge_score", "nltk")
_EXTRAS = dict.fromkeys(_FOR_TRAINING, "train") | {"matplotlib": "eval"}


@contextmanager
def experiment(
    context: typer.Context, paths: Sequence[Path] | None, library: Path | None, setting: str = "transductive"
) -> Iterator[tuple[list["Corpus"], "Progress"]]:
    """Import the training and evaluation code inside the block, so that a missing extra is explained."""
    with opened(context, library) as own:
        if not paths and not len(own):
            raise InvalidArgument("The library is empty. Name a corpus, or add papers first.")
    from citegist.cli.terminal import reporting
    from citegist.training.corpus import Corpus

    with needing_extras(), reporting() as progress:
        yield [Corpus(path, progress, setting) for path in paths or [own.folder]], progress


@contextmanager
def needing_extras() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        missing = (error.name or "").partition(".")[0]
        if not (extra := _EXTRAS.get(missing)):
            raise
        advice = f'In citegist\'s folder, run: pip install ".[{extra}]"'
        raise CitegistError(f"This needs {missing}, which comes with the `{extra}` extra. {advice}") from error
