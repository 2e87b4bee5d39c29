"""Fine-tuning an encoder by link prediction: section 4.1 of the summarization paper."""

import json
import logging
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from citegist.encoding.opening import BASE, PROJECTION
from citegist.encoding.transformer import Transformer
from citegist.errors import InvalidArgument
from citegist.progress import Progress
from citegist.summarize.document import describing_texts
from citegist.summarize.gss import Window
from citegist.training.corpus import Example, cached_encoder
from citegist.training.gss import link_loss
from citegist.training.loop import Schedule, fit
from citegist.training.vectors import Frozen, Negatives, Texts, mean_vectors, never_negative

_VALIDATION_PAPERS = 200

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class LinkTask:
    """`sentences` are drawn from each body and abstract to stand for it; zero takes them all."""

    negatives: int = 5
    sentences: int = 0
    tokens: int = 500
    light: bool = False


class _Projection(nn.Module):
    def __init__(self, frozen: Frozen) -> None:
        super().__init__()
        self.frozen = frozen
        self.matrix = nn.Parameter(torch.eye(frozen.embed([""]).shape[1]))

    def embed(self, texts: Sequence[str]) -> Tensor:
        return nn.functional.normalize(self.frozen.embed(texts) @ self.matrix)


class _Trainee(nn.Module):
    def __init__(self, model: nn.Module, examples: Sequence[Example], task: LinkTask) -> None:
        super().__init__()
        # The name decides the learning rate.
        self._name = "projection" if task.light else "encoder"
        self.add_module(self._name, model)
        self._examples, self._task, self._negatives = examples, task, Negatives(examples)

    def forward(self, numbers: list[int], draw: random.Random) -> Tensor:
        return link_loss(*self.vectors([self._examples[number] for number in numbers], draw)).mean()

    def vectors(self, examples: Sequence[Example], draw: random.Random) -> tuple[Tensor, Tensor]:
        """The papers (B, W), and for each a paper that it cites and then its negatives (B, 1 + K, W)."""
        task, groups = self._task, []

        def some(texts: Sequence[str]) -> Texts:
            return tuple(draw.sample(texts, task.sentences) if 0 < task.sentences < len(texts) else texts)

        positives = [describing_texts(draw.choice(example.document.neighbours)) for example in examples]
        drawn = {texts: some(texts) for texts in positives}
        for example, positive in zip(examples, positives, strict=True):
            document = example.document
            barred = never_negative(example)
            # The batch's other positives are encoded anyway, so they serve first.
            others = [drawn[texts] for texts in draw.sample(list(drawn), len(drawn)) if texts not in barred]
            others += [some(describing_texts(work)) for work in self._negatives.draw(example, task.negatives, draw)]
            if not others:
                raise InvalidArgument("Link prediction needs papers that differ in what they cite.")
            body = some([document.texts[at] for at in Window(tokens=task.tokens).places(document)])
            groups += [body, drawn[positive], *(others * task.negatives)[: task.negatives]]
        vectors = mean_vectors(self.get_submodule(self._name), groups).view(len(examples), task.negatives + 2, -1)
        return vectors[:, 0], vectors[:, 1:]


def pairs_in_order(papers: Tensor, candidates: Tensor) -> Tensor:
    """For each paper, the share of its negatives that are less like it than the paper that it cites."""
    similarity = nn.functional.cosine_similarity(papers[:, None], candidates, dim=-1)
    return (similarity[:, :1] > similarity[:, 1:]).float().mean(dim=1)


def train_encoder(
    model: str,
    train: Sequence[Example],
    val: Sequence[Example],
    task: LinkTask,
    schedule: Schedule,
    folder: Path,
    progress: Progress,
) -> None:
    train, val = ([example for example in examples if example.document.neighbours] for examples in (train, val))
    if not (train and val):
        raise InvalidArgument("Link prediction needs training and validation papers with references.")
    torch.manual_seed(schedule.seed)
    network = _Projection(Frozen(cached_encoder(model))) if task.light else Transformer(model)
    trainee, val = _Trainee(network, train, task), val[:_VALIDATION_PAPERS]

    @torch.no_grad()
    def accuracy() -> float:
        draw, size = random.Random(0), schedule.batch_size
        right = [pairs_in_order(*trainee.vectors(val[at : at + size], draw)) for at in range(0, len(val), size)]
        return 100 * float(torch.cat(right).mean())

    trainee.eval()
    log.info("Link accuracy on validation papers before training: %.2f", accuracy())
    run = repr((model, task, schedule.for_resuming(), [example.id for example in train]))
    if not fit(trainee, len(train), accuracy, schedule, folder / "checkpoint.pt", run, progress):
        return
    if isinstance(network, Transformer):
        network.export(folder)
        # So that it can be trained further, as GSS's encoder for one.
        network.whole.save_pretrained(folder)
    else:
        (folder / BASE).write_text(json.dumps(str(Path(model).resolve()) if Path(model).is_dir() else model))
        np.save(folder / PROJECTION, network.matrix.detach().cpu().numpy())
