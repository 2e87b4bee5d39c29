"""The context paper's protocol: take a citation out, query with its context, and see where the cited paper ranks."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import log2
from pathlib import Path

import numpy as np

from citegist.contexts.methods import Annotated, chooser
from citegist.contexts.passage import Passage
from citegist.errors import InvalidArgument
from citegist.evaluation.statistics import estimate, table
from citegist.index.index import Index
from citegist.progress import Progress
from citegist.suggest.approach import DEFAULT_METHOD, Approach
from citegist.suggest.need import Need
from citegist.suggest.retrieval import Retrieval
from citegist.training.corpus import SPLITS, Corpus
from citegist.training.episodes import Condition, Stage, as_typed

DEPTH = 10
MEASURES = ("MRR", "Recall@10", "nDCG@10", "Top-1")
_FOLDS = 5
_REACH = 12


@dataclass(frozen=True, slots=True)
class Question:
    """`group` is what the intervals resample. `barred` is the citing paper, where the library holds it."""

    index: Index
    passage: Passage
    right: frozenset[int]
    group: str
    title: str | None = None
    annotated: Annotated = None
    barred: int = 0


@dataclass(frozen=True, slots=True)
class Design:
    """`split` asks of the splits before it; with "all", every paper asks in turn of most of the others."""

    split: str
    typing: bool = False
    titles_only: bool = False
    library_size: int | None = None
    seed: int = 0


@dataclass
class Run:
    approach: Approach
    rankings: list[list[tuple[int, float]]] = field(default_factory=list)
    # For the ranker: whether it says that something fits, with the right answers in and with them out.
    fits: list[tuple[bool, bool]] = field(default_factory=list)
    fit_scores: list[tuple[float, float]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.approach.method}, {self.approach.context}"


def corpus_questions(corpus: Corpus, design: Design) -> Iterator[Question]:
    if design.split not in ("val", "test", "all"):
        raise InvalidArgument(f"There is no split {design.split!r} to ask with. Choose val, test or all.")
    stage, draw = Stage(corpus, SPLITS, _REACH), random.Random(design.seed)
    if design.split == "all":
        nodes = list(stage.cases)
        turns = [(nodes[fold::_FOLDS], sorted({*nodes} - {*nodes[fold::_FOLDS]})) for fold in range(_FOLDS)]
    else:
        turns = [(stage.nodes_in([design.split]), stage.nodes_in(SPLITS[: SPLITS.index(design.split)]))]
    condition = Condition(bodies=0, abstracts=0) if design.titles_only else Condition()
    for asking, held in turns:
        whole = None if design.library_size else stage.library(held, held, condition, draw)
        for node in asking:
            nodes = held
            if design.library_size:
                # Half of a sample at most is what the paper cites; the rest is drawn at random.
                cited = sorted(set(stage.cited_by([node])) & set(held))
                cited = draw.sample(cited, min(len(cited), max(1, design.library_size // 2)))
                others = draw.sample(held, min(len(held), design.library_size))
                nodes = list(dict.fromkeys([*cited, *others]))[: design.library_size]
            kept = set(nodes)
            cases = [case for case in stage.cases[node] if case.right & kept]
            index = whole or (stage.library(nodes, nodes, condition, draw) if cases else Index())
            for case in cases:
                passage = as_typed(case.passage) if design.typing else case.passage
                yield Question(index, passage, case.right & kept, case.paper.id, case.paper.title)


def ask(questions: Sequence[Question], approach: Approach, progress: Progress, test_fit: bool = False) -> Run:
    run, choose = Run(approach), chooser(approach.context)
    for done, question in enumerate(questions, 1):
        index, passage = question.index, question.passage
        retrieval = Retrieval(index, Need.of(passage, choose(passage, question.annotated), question.title, None))
        ranked = approach.rank(retrieval, allowed := index.nodes != question.barred)
        run.rankings.append(
            list(zip(index.nodes[ranked.places[:DEPTH]].tolist(), ranked.scores.tolist(), strict=False))
        )
        if test_fit and approach.method == DEFAULT_METHOD:
            without = approach.rank(retrieval, allowed & ~np.isin(index.nodes, list(question.right)))
            run.fits.append((approach.fits(ranked), approach.fits(without)))
            run.fit_scores.append((ranked.fit, without.fit))
        progress(run.name, done, len(questions))
    return run


def measures(ranking: Iterable[int], right: frozenset[int]) -> tuple[float, ...]:
    """In the order of MEASURES."""
    ranks = [rank for rank, node in enumerate(ranking, 1) if node in right and rank <= DEPTH]
    ideal = sum(1 / log2(rank + 2) for rank in range(min(DEPTH, len(right))))
    gain = sum(1 / log2(rank + 1) for rank in ranks)
    return 1 / ranks[0] if ranks else 0, len(ranks) / len(right), gain / ideal, ranks[:1] == [1]


def report(questions: Sequence[Question], runs: Sequence[Run]) -> str:
    """Every run's MRR is tested against the first's."""
    groups = [question.group for question in questions]
    scores = [
        np.array(
            [measures((node for node, _ in found), q.right) for found, q in zip(run.rankings, questions, strict=True)]
        )
        for run in runs
    ]
    rows = [
        (
            run.name,
            *(estimate(column, groups).plain(3) for column in own.T),
            estimate(own[:, 0] - scores[0][:, 0], groups).difference(3) if run is not runs[0] else "",
        )
        for run, own in zip(runs, scores, strict=True)
    ]
    text = f"{len(questions):,} citations in {len(set(groups)):,} groups\n\n"
    text += table(("Method, context", *MEASURES, "MRR against the first row"), rows)
    for run in (run for run in runs if run.fits):
        (kept_in, kept_out), (with_them, without) = np.mean(run.fits, axis=0), np.array(run.fit_scores).T
        caught = np.mean(without < np.quantile(with_them, 0.1))
        text += (
            f'\n{run.name}: "nothing fits" is said of {1 - kept_out:.1%} of the queries with their right answers taken '
            f"out, and of {1 - kept_in:.1%} with them in. At exactly 10% false alarms it would catch {caught:.1%}.\n"
        )
    return text


def write_trec(folder: Path, questions: Sequence[Question], runs: Sequence[Run], ids: dict[int, str]) -> None:
    def name(node: int) -> str:
        return "_".join(ids[node].split())

    folder.mkdir(parents=True, exist_ok=True)
    qrels = (f"q{n} 0 {name(node)} 1\n" for n, question in enumerate(questions, 1) for node in sorted(question.right))
    (folder / "qrels.txt").write_text("".join(qrels), "utf-8")
    for run in runs:
        tag = run.name.replace(", ", ".")
        lines = (
            f"q{number} Q0 {name(node)} {rank} {score:.6f} {tag}\n"
            for number, ranking in enumerate(run.rankings, 1)
            for rank, (node, score) in enumerate(ranking, 1)
        )
        (folder / f"{tag}.run").write_text("".join(lines), "utf-8")
