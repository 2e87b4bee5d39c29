"""Training "needs a citation" on published papers."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from citegist.check.bare import Citing
from citegist.check.classifier import chances, of_one_length
from citegist.check.features import VERSION, Seen, as_in_draft, network_inputs
from citegist.encoding.encoder import Array
from citegist.encoding.transformer import to_onnx
from citegist.errors import InvalidArgument
from citegist.progress import Progress
from citegist.training.checker import CheckerNetwork
from citegist.training.corpus import Corpus
from citegist.training.labels import Labelled, average_precision, labelled, scores_and_labels
from citegist.training.loop import Schedule, fit
from citegist.weights import Weights, as_array

# A paper with fewer has markers of a style that is not detected, so its other sentences are no true negatives.
_FEWEST_CITED = 3
_FEWEST_PAPERS = 6
# An epoch's share of each corpus. All cite as often in it, or a field's mere vocabulary would call for citations.
_CITED_FOR_A_PAPER, _UNCITED_FOR_EACH = 11, 4
_IN_GROUP = 48
_PLACES_WEIGHT = 0.7
_VALIDATED = 10_000
# The aim is a quarter, and other papers than the val split's will differ a little.
_RECALL = 0.27
_SURE = 0.95


class _Example(NamedTuple):
    seen: Seen
    places: list[int]
    # That an epoch draws it.
    chance: float


class _Trainee(nn.Module):
    """An item is a group of sentences of one length."""

    def __init__(self, examples: Sequence[_Example], draw: random.Random) -> None:
        super().__init__()
        inputs = network_inputs([examples[0].seen])
        self.network = CheckerNetwork(inputs["words"].shape[-1], inputs["setting"].shape[-1])
        self.groups: list[list[_Example]] = []
        for places in of_one_length([example.seen for example in examples]):
            draw.shuffle(places)
            count = math.ceil(sum(examples[at].chance for at in places) / _IN_GROUP)
            self.groups += [[examples[at] for at in places[start::count]] for start in range(count)]

    def forward(self, numbers: list[int], draw: random.Random) -> Tensor:
        losses = []
        for group in (self.groups[number] for number in numbers):
            drawn = [example for example in group if draw.random() < example.chance] or group[:1]
            inputs = self.tensors(network_inputs([example.seen for example in drawn]))
            marked = torch.zeros_like(inputs["words"][..., 0])
            for row, example in enumerate(drawn):
                marked[row, example.places] = 1
            for sentences, places in (member(**inputs) for member in self.network.members):
                losses.append(cross_entropy(sentences, marked.amax(dim=1), reduction="sum"))
                losses.append(_PLACES_WEIGHT * cross_entropy(places, marked, reduction="sum"))
        return torch.stack(losses).sum() / (_IN_GROUP * len(numbers))

    def tensors(self, inputs: dict[str, Array]) -> dict[str, Tensor]:
        return {name: torch.from_numpy(each).to(next(self.parameters()).device) for name, each in inputs.items()}

    def average_precision(self, papers: Sequence[Labelled]) -> float:
        sentences = [paper.text.sentences[at] for paper in papers for at in np.flatnonzero(paper.is_learned)]
        is_cited = np.concatenate([paper.labels[paper.is_learned] == 1 for paper in papers])
        step = math.ceil(len(sentences) / _VALIDATED)
        scores = chances(sentences[::step], lambda inputs: self.network(**self.tensors(inputs)).cpu().numpy())
        return average_precision(scores, is_cited[::step])


def train_checker(corpora: Sequence[Corpus], schedule: Schedule, output: Path, progress: Progress) -> None:
    draw, train, val = random.Random(schedule.seed), [], []
    for done, corpus in enumerate(corpora):
        progress("Reading sentences", done, len(corpora))
        papers = labelled(corpus.papers("train"), partial(_thinned, draw))
        train.append([each for each in papers if _cited_in([each]) >= _FEWEST_CITED])
        if _cited_in(papers := labelled(corpus.papers("val"))):
            val.append(papers)
    if (count := sum(map(len, train))) < _FEWEST_PAPERS:
        raise InvalidArgument(f"The train split has {count} papers with citations; {_FEWEST_PAPERS} are needed.")
    if not val:
        raise InvalidArgument("The val split has no sentence with a citation, so no threshold can be chosen.")
    examples = [example for papers in train if papers for example in _examples(papers, draw)]
    torch.manual_seed(schedule.seed)
    trainee = _Trainee(examples, draw)

    def validate() -> float:
        return 100 * float(np.mean([trainee.average_precision(papers) for papers in val]))

    run = repr((VERSION, schedule, [corpus.path for corpus in corpora], len(examples)))
    if fit(trainee, len(trainee.groups), validate, schedule, output.with_suffix(".checkpoint.pt"), run, progress):
        inputs = trainee.cpu().tensors(network_inputs([examples[0].seen]))
        axes = {name: dict(enumerate(("sentences", "tokens")[: each.ndim - 1])) for name, each in inputs.items()}
        graph = to_onnx(trainee.network, inputs, ["sentence"], axes)
        weights = Weights("checker", VERSION, {"network": as_array(graph)}, {})
        threshold = min(_threshold(papers, weights) for papers in val)
        replace(weights, settings={"threshold": threshold, "papers": count, "sentences": len(examples)}).save(output)


def _thinned(draw: random.Random, cites: list[Citing]) -> list[Citing]:
    """A draft may have all its other citations, some, or none yet."""
    [share] = draw.choices([1, draw.random(), 0], [0.75, 0.1, 0.15])
    return [cite if draw.random() < share else Citing.NOTHING for cite in cites]


def _cited_in(papers: Sequence[Labelled]) -> int:
    return sum(int(paper.labels[paper.is_learned].sum()) for paper in papers)


def _examples(papers: Sequence[Labelled], draw: random.Random) -> Iterator[_Example]:
    cited = _cited_in(papers)
    uncited = sum(int(paper.is_learned.sum()) for paper in papers) - cited
    drawn = min(cited, _CITED_FOR_A_PAPER * len(papers))
    by_label = (min(_UNCITED_FOR_EACH * drawn / max(uncited, 1), 1), drawn / cited)
    for paper in papers:
        # Some papers lose their length, and half of those their usual headings too, as drafts do.
        luck = draw.random()
        for at in np.flatnonzero(paper.is_learned).tolist():
            seen = paper.text.sentences[at]
            seen = as_in_draft(seen, has_headings=luck > 0.1) if luck < 0.2 else seen
            yield _Example(seen, paper.places[at], by_label[paper.labels[at]])


def _threshold(papers: Sequence[Labelled], weights: Weights) -> float:
    """The highest, and so the most precise, that still finds enough. Lower, if that is nearly always right too."""
    scores, is_cited = scores_and_labels(papers, weights)
    enough = max(math.floor(100 * float(np.quantile(scores[is_cited], 1 - _RECALL))), 1)
    sure = (percent for percent in range(50, enough) if is_cited[scores >= percent / 100].mean() >= _SURE)
    return next(sure, enough) / 100
