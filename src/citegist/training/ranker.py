"""Training the ranker, and calibrating it on queries whose right answers are there and whose are taken out."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from citegist.contexts.passage import Passage, Sentence
from citegist.contexts.selected import select
from citegist.encoding.encoder import Array
from citegist.encoding.trees import Trees, as_matrix, sigmoid
from citegist.errors import InvalidArgument
from citegist.index.index import Index
from citegist.progress import Progress
from citegist.suggest import ranker
from citegist.suggest.features import candidate_features
from citegist.suggest.need import Need
from citegist.suggest.retrieval import Retrieval, best_places
from citegist.training.boosting import fit_trees
from citegist.training.corpus import Corpus
from citegist.training.episodes import Case, Stage, as_typed, episodes
from citegist.weights import Weights, as_array

_ROUNDS = 5
# Drawn evenly: were the low ranks thinned more, the trees would learn to favour them.
_WRONG_ONES_KEPT = 0.45
_FALSE_ALARMS = 0.1
_OFF_TOPIC = 0.01
_FEWEST_QUERIES = 50


@dataclass(frozen=True, slots=True)
class Trial:
    """A query's candidates, and for calibration the same with the right answers taken out."""

    features: Array
    right: NDArray[np.bool_]
    without: Array | None
    library_size: int
    paper: str


def train_ranker(corpora: Sequence[Corpus], queries: int, progress: Progress, seed: int = 0) -> Weights:
    draw = random.Random(seed)
    names: list[str] = []
    trials: list[Trial] = []
    for corpus in corpora:
        for index, case in _cases(Stage(corpus, ["train"]), queries // len(corpora), draw):
            trials.append(_trial(index, case, names, draw))
            progress("Asking", len(trials), queries + 1)
    progress("Asking", 1, 1)
    return fit_ranker(trials, names, seed)


def fit_ranker(trials: Sequence[Trial], names: list[str], seed: int) -> Weights:
    ordering = [trial for trial in trials if trial.without is None and trial.right.any()]
    calibrating = [trial for trial in trials if trial.without is not None]
    if min(len(ordering), len(calibrating)) < _FEWEST_QUERIES:
        raise InvalidArgument(
            f"These papers give only {len(trials)} citations to learn from, which is too few. The shipped ranker "
            "serves a small library better; train on some hundreds of full texts."
        )
    order = _fit_order(ordering, names, seed)
    fit, chance, least_fit = _calibrate(order, calibrating, names, seed)
    graphs = {name: as_array(trees.graph) for name, trees in {"order": order, "fit": fit, "chance": chance}.items()}
    nearest = [trial.features[:, names.index("cosine_CONTEXT")].max() for trial in trials]
    limits = {"least_fit": least_fit, "least_cosine": float(np.nanquantile(nearest, _OFF_TOPIC))}
    return Weights("ranker", ranker.VERSION, graphs, limits | {"queries": len(trials), "seed": seed})


def _cases(stage: Stage, size: int, draw: random.Random) -> Iterator[tuple[Index, Case]]:
    """The later two thirds of the papers ask in turn, each group of those before it."""
    nodes = stage.by_age()
    cuts = np.linspace(len(nodes) // 3, len(nodes), _ROUNDS + 1).astype(int)
    for start, stop in pairwise(cuts):
        for episode in episodes(stage, nodes[start:stop], nodes[:start], size // _ROUNDS, draw):
            yield from ((episode.index, case) for case in episode.cases)


def _trial(index: Index, case: Case, names: list[str], draw: random.Random) -> Trial:
    passage, paper = _varied(case.passage, draw), case.paper
    title = paper.title if draw.random() < 0.6 else None
    abstract = " ".join(paper.abstract) if title and draw.random() < 0.4 else None
    need = Need.of(passage, select([passage])[0], title, abstract)
    retrieval = Retrieval(index, need, case.cited if draw.random() < 0.3 else ())
    right = np.isin(index.nodes, list(case.right))

    def described(allowed: NDArray[np.bool_]) -> tuple[Array, NDArray[np.bool_]]:
        places = best_places(retrieval.hybrid, allowed, ranker.CANDIDATES)
        features = candidate_features(retrieval, places)
        names[:] = features
        return as_matrix(features), right[places]

    # A quarter of the papers is kept from the ordering trees, so that calibration sees honest scores.
    calibrates = sum(paper.id.encode()) % 4 == 0 and not right.all()
    return Trial(
        *described(np.ones(index.size, bool)), described(~right)[0] if calibrates else None, index.size, paper.id
    )


def _varied(passage: Passage, draw: random.Random) -> Passage:
    """Authors ask with nothing after the cursor, with one sentence alone, and with the cited names typed out."""
    sentence = passage.sentence
    start, end = sentence.markers[passage.marker]
    names, bracket, _ = sentence.text[start:end].partition(" (")
    if bracket and names[:1].isupper() and draw.random() < 0.3:
        markers = tuple((start + len(names), end) if span == (start, end) else span for span in sentence.markers)
        sentences = list(passage.sentences)
        sentences[passage.citing] = Sentence(sentence.text, markers)
        passage = replace(passage, sentences=tuple(sentences))
    if draw.random() < 0.3:
        passage = Passage((passage.sentence,), 0, passage.marker, range(1))
    return as_typed(passage) if draw.random() < 0.3 else passage


def _fit_order(trials: Sequence[Trial], names: list[str], seed: int) -> Trees:
    generator, rows, labels = np.random.default_rng(seed), [], []
    for trial in trials:
        kept = trial.right | (generator.random(len(trial.right)) < _WRONG_ONES_KEPT)
        rows.append(trial.features[kept])
        labels.append(trial.right[kept])
    features = np.concatenate(rows)
    rising = [int(name in ("first_lead", "has_abstract")) for name in names]
    return fit_trees(
        features,
        np.concatenate(labels),
        260,
        group=list(map(len, rows)),
        start=ranker.FIRST_STAGE * features[:, names.index("first_lead")],
        objective="lambdarank",
        feature_fraction=0.3,
        min_data_in_leaf=200,
        lambda_l2=10,
        monotone_constraints=rising,
        seed=seed,
    )


def _calibrate(order: Trees, trials: Sequence[Trial], names: list[str], seed: int) -> tuple[Trees, Trees, float]:
    """The trees for a query's fit and a candidate's chance, and the fit that a tenth of answerable queries miss."""
    shown = [
        (trial, features) for trial in trials for features in (trial.features, trial.without) if features is not None
    ]
    first = names.index("first_lead")
    scores = [ranker.corrected(features[:, first], order(features), trial.library_size) for trial, features in shown]
    rows = np.concatenate(
        [
            as_matrix(ranker.fit_features(dict(zip(names, features.T, strict=True)), own, trial.library_size))
            for (trial, features), own in zip(shown, scores, strict=True)
        ]
    )
    answerable = np.array([features is trial.features for trial, features in shown])
    halves = np.array([sum(trial.paper.encode()) // 4 % 2 for trial, _ in shown])

    def fit_on(used: NDArray[np.bool_]) -> Trees:
        settings = {"objective": "binary", "num_leaves": 12, "learning_rate": 0.04, "feature_fraction": 0.3}
        return fit_trees(rows[used], answerable[used], 200, seed=seed, **settings)

    fits = np.zeros(len(rows), np.float32)
    for half in (0, 1) if 0 < halves.mean() < 1 else ():
        fits[halves == half] = sigmoid(fit_on(halves != half)(rows[halves == half]))
    chances = np.concatenate(
        [as_matrix(ranker.chance_features(own, fit)) for own, fit in zip(scores, fits.tolist(), strict=True)]
    )
    right = np.concatenate(
        [t.right if features is t.features else np.zeros(len(features), bool) for t, features in shown]
    )
    rising = {
        "objective": "binary",
        "num_leaves": 8,
        "feature_fraction": 1,
        "monotone_constraints": [1, 1, 1],
        "max_bin": 1023,
    }
    chance = fit_trees(chances, right, 60, learning_rate=0.15, max_delta_step=2, seed=seed, **rising)
    return fit_on(np.ones(len(rows), bool)), chance, float(np.quantile(fits[answerable], _FALSE_ALARMS))
