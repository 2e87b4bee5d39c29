from itertools import product
from pathlib import Path
from typing import Annotated

import typer

from citegist.cli.experiments import Output, Seed, TrainingDevice, experiment, needing_extras
from citegist.cli.options import LibraryFolder, WeightsFile
from citegist.errors import InvalidArgument

commands = typer.Typer(no_args_is_help=True, help="Run the two papers' experiments. Needs the `eval` extra.")


@commands.command()
def suggestions(
    context: typer.Context,
    corpus: Annotated[Path | None, typer.Argument(help="A file or folder of papers. Default: your library.")] = None,
    split: Annotated[str | None, typer.Option(help="val, test or all. Default: val where splits are stated.")] = None,
    method: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A method; may be repeated.")] = None,
    contexts: Annotated[list[str] | None, typer.Option("--context", metavar="NAME", help="May be repeated.")] = None,
    typing: Annotated[bool, typer.Option("--typing", help="Cut each query at the citation.")] = False,
    titles_only: Annotated[bool, typer.Option("--titles-only", help="Cut the library to titles.")] = False,
    library_size: Annotated[int | None, typer.Option(min=2, help="Give each paper a library of so many.")] = None,
    nothing_fits: Annotated[bool, typer.Option("--nothing-fits", help="Also ask with the answers taken out.")] = False,
    athar: Annotated[Path | None, typer.Option(metavar="DIR", help="Ask with Athar's corpus, unpacked here.")] = None,
    trec: Annotated[Path | None, typer.Option(metavar="DIR", help="Write TREC runs and qrels here.")] = None,
    weights: WeightsFile = None,
    seed: Seed = 0,
    library: LibraryFolder = None,
) -> None:
    """Take real citations out, and measure how well they are suggested.

    \b
    Examples:
      citegist eval suggestions --method ranker --method bm25
      citegist eval suggestions papers.jsonl --athar athar/
    """
    from citegist.cli.terminal import write_bytes
    from citegist.suggest.approach import Approach

    with experiment(context, [corpus] if corpus else None, library) as ([source], progress):
        from citegist.evaluation import suggestions as protocol
        from citegist.evaluation.athar import CONTEXTS, athar_questions

        chosen = product(method or ["bm25" if athar else "ranker"], contexts or (CONTEXTS if athar else ["selected"]))
        approaches = [Approach(protocol.DEPTH, *names, weights) for names in chosen]
        if athar:
            questions, ids = athar_questions(athar, source)
        else:
            design = protocol.Design(
                split or ("val" if source.states_splits else "all"), typing, titles_only, library_size, seed
            )
            questions = list(protocol.corpus_questions(source, design))
            ids = dict(source.database.rows("SELECT id, name FROM papers"))
        if not questions:
            raise InvalidArgument("No paper cites another of these papers in its text, so there is nothing to ask.")
        runs = [protocol.ask(questions, approach, progress, nothing_fits) for approach in approaches]
        if trec:
            protocol.write_trec(trec, questions, runs, ids)
        write_bytes(protocol.report(questions, runs).encode())


@commands.command()
def summaries(
    corpus: Annotated[Path, typer.Argument(help="A file or folder of papers, or SSN's folder.")],
    output: Output = Path("results"),
    experiments: Annotated[
        list[str] | None,
        typer.Option(
            "--experiment",
            help="unsupervised, supervised, mus-ablations, gss-ablations, encoders or shipped. Default: all.",
        ),
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--setting", help="transductive or inductive. Default: both.")
    ] = None,
    inputs: Annotated[list[str] | None, typer.Option("--input", help="truncated or whole. Default: both.")] = None,
    preset: Annotated[str, typer.Option(help="laptop, or paper for all of its section 6.3.")] = "laptop",
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Override the preset.")
    ] = None,
    predictions: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Score another system's summaries.")
    ] = None,
    device: TrainingDevice = None,
) -> None:
    """Run the summarization paper's experiments, into tables, a plot and per-paper outputs.

    Run it again to go on after a stop, or to add rows to the same tables.

    \b
    Examples:
      citegist eval summaries papers.jsonl --experiment unsupervised --set sample=50
      citegist eval summaries SSN/ --preset paper
    """
    from citegist.cli.terminal import reporting, write_bytes

    with needing_extras(), reporting() as progress:
        from citegist.evaluation.plan import EXPERIMENTS, INPUTS, Cell, cells, make_plan
        from citegist.evaluation.report import write_report
        from citegist.evaluation.summaries import load_results, run
        from citegist.training.corpus import SETTINGS

        plan, settings, inputs = make_plan(preset, changes or ()), settings or list(SETTINGS), inputs or list(INPUTS)
        wanted = list(cells(plan, experiments or ([] if predictions else list(EXPERIMENTS)), settings, inputs))
        given = [(Cell(settings[0], inputs[0], f"file {file.stem}"), file) for file in predictions or ()]
        run(corpus, plan, wanted, given, output, device, progress)
        write_bytes(write_report(load_results(output), output).encode())
