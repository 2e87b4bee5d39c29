"""Running the summarization experiments. Each cell is a file of per-paper outputs, and one that is done is kept."""

import logging
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import msgspec

from citegist.errors import UnreadableFile
from citegist.evaluation.bertscore import BertScore
from citegist.evaluation.plan import Cell, Plan
from citegist.evaluation.systems import System, Workshop
from citegist.progress import Progress
from citegist.readers.json import objects_in
from citegist.text.sentences import split_sentences
from citegist.training.corpus import Corpus, Example
from citegist.training.rouge import rouge

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Output:
    """One paper's summary and scores. `cited` counts the works that the paper cites."""

    id: str
    cited: int
    rouge: list[float]
    bertscore: float | None
    link_accuracy: list[float]
    sentences: list[str]


@dataclass(frozen=True, slots=True)
class Header:
    cell: Cell
    corpus: str
    plan: Plan


Results = dict[Cell, list[Output]]


def run(
    corpus: Path,
    plan: Plan,
    cells: Iterable[Cell],
    predictions: Sequence[tuple[Cell, Path]],
    folder: Path,
    device: str | None,
    progress: Progress,
) -> None:
    workshop = cache(
        lambda setting: Workshop(Corpus(corpus, progress, setting), plan, folder / "models", device, progress)
    )
    bertscore = cache(lambda: BertScore(plan.bertscore_model, plan.bertscore_layer))
    given = dict(predictions)
    for cell in dict.fromkeys([*cells, *given]):
        file = folder / "outputs" / (re.sub(r"[^\w.]+", "-", f"{cell.setting} {cell.input} {cell.system}") + ".jsonl")
        header = Header(cell, corpus.resolve().name, replace(plan, encoders=()))
        if cell not in given and file.is_file() and _load(file)[0] == header:
            continue
        log.info("%s, %s input: %s", cell.setting, cell.input, cell.system)
        # One seeded order, so that every sample is the start of every larger one.
        examples = workshop(cell.setting).examples(plan.split)
        examples = random.Random(0).sample(examples, len(examples))[: plan.sample or None]
        system = _predicted(given[cell], examples) if cell in given else workshop(cell.setting).system(cell)
        outputs = []
        for done, example in enumerate(examples, 1):
            summary = system.summarize(example)
            scored = not plan.bertscore_sample or done <= plan.bertscore_sample
            outputs.append(
                Output(
                    example.id,
                    len(example.document.neighbours),
                    rouge(example.abstract, summary),
                    bertscore()(example.abstract, summary) if scored else None,
                    system.link_accuracy(example),
                    summary,
                )
            )
            progress("Summarizing", done, len(examples))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.with_suffix(".part").write_bytes(msgspec.json.Encoder().encode_lines([header, *outputs]))
        file.with_suffix(".part").replace(file)


def load_results(folder: Path) -> Results:
    return {header.cell: outputs for header, outputs in map(_load, sorted((folder / "outputs").glob("*.jsonl")))}


def _load(file: Path) -> tuple[Header, list[Output]]:
    first, _, rest = file.read_bytes().partition(b"\n")
    try:
        return msgspec.json.decode(first, type=Header), msgspec.json.Decoder(Output).decode_lines(rest)
    except msgspec.DecodeError as error:
        raise UnreadableFile(f"{file} is damaged ({error}). Delete it to have it made again.") from error


def _predicted(file: Path, examples: Sequence[Example]) -> System:
    summaries = {str(row.get("id", row.get("paper_id"))): list(_sentences(row)) for row in objects_in(file)}
    if absent := [example.id for example in examples if example.id not in summaries]:
        raise UnreadableFile(
            f"{file} has no summary for {len(absent)} of the {len(examples)} papers, such as {absent[0]}."
        )
    return System(lambda example: summaries[example.id])


def _sentences(row: dict[str, object]) -> Iterator[str]:
    """From `summarize --json`, from a list of sentences, or from a text."""
    summary = row.get("sentences", row.get("summary"))
    for item in summary if isinstance(summary, list) else split_sentences(str(summary or "")):
        yield str(item.get("text", "") if isinstance(item, dict) else item)
