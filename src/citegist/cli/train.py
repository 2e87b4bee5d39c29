from pathlib import Path
from typing import Annotated

import typer

from citegist.cli.experiments import (
    BatchSize,
    Corpora,
    Epochs,
    Negatives,
    Output,
    Seed,
    Setting,
    Steps,
    TrainingDevice,
    experiment,
    needing_extras,
)
from citegist.cli.options import EncoderName, LibraryFolder
from citegist.errors import InvalidArgument

commands = typer.Typer(no_args_is_help=True, help="Train your own models. Needs the `train` extra.")


@commands.command()
def encoder(
    context: typer.Context,
    output: Output,
    corpora: Corpora = None,
    encoder: EncoderName = None,
    light: Annotated[bool, typer.Option("--light", help="Train only a projection over cached vectors.")] = False,
    negatives: Negatives = 5,
    sentences: Annotated[int, typer.Option(min=0, help="Sentences drawn to stand for a paper; 0 takes all.")] = 0,
    tokens: Annotated[int, typer.Option(min=0, help="How much of a body is read; 0 reads all.")] = 500,
    epochs: Epochs = 3,
    steps: Steps = None,
    batch_size: BatchSize = 8,
    learning_rate: Annotated[float | None, typer.Option(min=1e-9, help="Default: 2e-5, or 1e-3 with --light.")] = None,
    setting: Setting = "transductive",
    seed: Seed = 0,
    device: TrainingDevice = None,
    library: LibraryFolder = None,
) -> None:
    """Fine-tune an encoder to predict citations, into a folder for --encoder.

    Run it again to go on after a stop.

    \b
    Example:
      citegist train encoder --light -o my-encoder
    """
    with experiment(context, corpora, library, setting) as (sources, progress):
        from citegist.encoding.encoder import DEFAULT_ENCODER
        from citegist.training.corpus import examples_of
        from citegist.training.encoder import LinkTask, train_encoder
        from citegist.training.loop import Schedule

        schedule = Schedule(epochs, batch_size, learning_rate or 1e-3, learning_rate or 2e-5, steps, seed, device)
        train, val = examples_of(sources, "train", 4), examples_of(sources, "val", 1)
        task = LinkTask(negatives, sentences, tokens, light)
        train_encoder(encoder or DEFAULT_ENCODER, train, val, task, schedule, output, progress)
    _written(output, f"--encoder {output}")


@commands.command()
def gss(
    context: typer.Context,
    output: Output,
    corpora: Corpora = None,
    encoder: EncoderName = None,
    end_to_end: Annotated[bool, typer.Option("--end-to-end", help="Train the encoder too.")] = False,
    hidden: Annotated[int, typer.Option(min=1, help="The width of the network.")] = 128,
    layers: Annotated[int, typer.Option(min=0, help="GraphSAGE layers.")] = 1,
    hops: Annotated[int, typer.Option(min=0, help="Hops of the gated sentence encoder.")] = 3,
    heads: Annotated[int, typer.Option(min=1, help="Attention heads.")] = 4,
    references: Annotated[int, typer.Option(min=0, help="Cited papers sampled for fusion.")] = 5,
    dropout: Annotated[float, typer.Option(min=0, max=0.9, help="On the inputs and before the classifier.")] = 0.3,
    link_weight: Annotated[float, typer.Option(min=0, help="Of the link-prediction loss.")] = 1.0,
    negatives: Negatives = 5,
    opening: Annotated[int, typer.Option(min=0, help="Sentences read from the start; with --closing 0 too, all.")] = 32,
    closing: Annotated[int, typer.Option(min=0, help="Sentences read from the end.")] = 14,
    tokens: Annotated[int, typer.Option(min=0, help="Read the first so many tokens instead.")] = 0,
    words: Annotated[int, typer.Option(min=1, help="The length of the oracle's summary.")] = 120,
    epochs: Epochs = 10,
    steps: Steps = None,
    batch_size: BatchSize = 16,
    learning_rate: Annotated[float, typer.Option(min=0, help="Of the network.")] = 1e-3,
    encoder_learning_rate: Annotated[float, typer.Option(min=0, help="With --end-to-end.")] = 2e-5,
    setting: Setting = "transductive",
    seed: Seed = 0,
    device: TrainingDevice = None,
    library: LibraryFolder = None,
) -> None:
    """Train the graph-based supervised summarizer.

    Run it again to go on after a stop. For several GPUs: accelerate launch -m citegist train gss ...

    \b
    Example:
      citegist train gss papers.jsonl -o gss.npz
    """
    if hidden % heads:
        raise InvalidArgument("--hidden must be a multiple of --heads.")
    with experiment(context, corpora, library, setting) as (sources, progress):
        from citegist.encoding.encoder import DEFAULT_ENCODER
        from citegist.summarize.gss import Window
        from citegist.training.corpus import examples_of
        from citegist.training.extractor import Task, train_gss, tuned_encoder_folder
        from citegist.training.gss import Architecture
        from citegist.training.loop import Schedule

        train_gss(
            encoder or DEFAULT_ENCODER,
            (examples_of(sources, "train", 4), examples_of(sources, "val", 1)),
            Architecture(hidden, layers, hops, heads, references, dropout),
            Task(
                Window(opening, closing, tokens),
                words,
                link_weight=link_weight,
                negatives=negatives,
                end_to_end=end_to_end,
            ),
            Schedule(epochs, batch_size, learning_rate, encoder_learning_rate, steps, seed, device),
            output,
            progress,
        )
    needed = tuned_encoder_folder(output) if end_to_end else encoder
    _written(output, f"summarize --method gss --weights {output}" + (f" --encoder {needed}" if needed else ""))


@commands.command()
def gist(
    context: typer.Context, output: Output, corpora: Corpora = None, seed: Seed = 0, library: LibraryFolder = None
) -> None:
    """Train the default summarizer, best on papers of several fields.

    \b
    Example:
      citegist train gist papers.jsonl elife/ -o gist.npz
    """
    with experiment(context, corpora, library) as (sources, progress):
        from citegist.training.corpus import examples_of
        from citegist.training.gist import train_gist

        train_gist([examples_of([source], "train", 20) for source in sources], progress, seed).save(output)
    _written(output, f"summarize --weights {output}")


@commands.command()
def ranker(
    context: typer.Context,
    output: Output,
    corpora: Corpora = None,
    queries: Annotated[int, typer.Option(min=100, help="At most about so many citations are learned from.")] = 16000,
    seed: Seed = 0,
    library: LibraryFolder = None,
) -> None:
    """Train the ranker of suggestions on the citations that authors made.

    \b
    Example:
      citegist train ranker -o ranker.npz
    """
    with experiment(context, corpora, library) as (sources, progress):
        from citegist.training.ranker import train_ranker

        train_ranker(sources, queries, progress, seed).save(output)
    _written(output, f"suggest --weights {output}")


@commands.command()
def checker(
    context: typer.Context,
    output: Output,
    corpora: Corpora = None,
    epochs: Epochs = 6,
    seed: Seed = 0,
    device: TrainingDevice = None,
    library: LibraryFolder = None,
) -> None:
    """Train "needs a citation" on the sentences that authors gave a citation.

    \b
    Example:
      citegist train checker papers.jsonl elife/ -o checker.npz
    """
    with experiment(context, corpora, library) as (sources, progress):
        from citegist.training.loop import Schedule
        from citegist.training.needs_citation import train_checker

        schedule = Schedule(
            epochs, batch_size=2, learning_rate=2e-3, seed=seed, device=device, weight_decay=0.05, decays=True
        )
        train_checker(sources, schedule, output, progress)
    _written(output, f"check --weights {output}")


@commands.command()
def static(
    context: typer.Context, output: Output, corpora: Corpora = None, encoder: EncoderName = None, seed: Seed = 0
) -> None:
    """Distil the static vectors that ship with citegist."""
    with experiment(context, corpora, None) as (sources, progress):
        from citegist.encoding.encoder import DEFAULT_ENCODER
        from citegist.training.corpus import examples_of
        from citegist.training.static import train_static

        train_static(encoder or DEFAULT_ENCODER, examples_of(sources, "train", 4), progress, seed).save(output)
    _written(output)


@commands.command("context")
def context_(
    file: Annotated[Path, typer.Argument(help="FineCite's paragraphs.")], output: Output, seed: Seed = 0
) -> None:
    """Train the context selector that ships with citegist."""
    with needing_extras():
        from citegist.training.context import train_context

    train_context(file, seed).save(output)
    _written(output)


def _written(output: Path, usage: str = "") -> None:
    from citegist.cli.terminal import say

    say(f"Wrote {output}.", f" Use it with: {usage}" if usage else "")
