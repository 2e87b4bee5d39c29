"""Texts and papers as tensors, from a frozen encoder or one that is being trained."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from citegist.encoding.encoder import Array, Encoder
from citegist.paper import Paper
from citegist.summarize.document import describing_texts
from citegist.training.corpus import Example

Texts = tuple[str, ...]

_REMEMBERED = 500_000


class Frozen(nn.Module):
    """An encoder's cached vectors."""

    _anchor: Tensor

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self._encoder = encoder
        self._known: dict[str, Array] = {}
        self.register_buffer("_anchor", torch.zeros(0), persistent=False)

    def embed(self, texts: Sequence[str]) -> Tensor:
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            self._known.update(zip(new, self._encoder.encode(new), strict=True))
        return torch.from_numpy(np.stack([self._known[text] for text in texts])).to(self._anchor.device)


def mean_vectors(encoder: nn.Module, groups: Sequence[Texts]) -> Tensor:
    """The unit mean of each group of texts, (groups, width). Each distinct text is encoded once."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(text for group in groups for text in group))}
    vectors: Tensor = encoder.embed(list(rows))  # type: ignore[operator]
    members = torch.tensor([rows[text] for group in groups for text in group], device=vectors.device)
    starts = torch.tensor(np.cumsum([0, *map(len, groups[:-1])]), device=vectors.device)
    return nn.functional.normalize(nn.functional.embedding_bag(members, vectors, starts, mode="mean"))


def never_negative(example: Example) -> set[Texts]:
    """The paper itself and those that it cites."""
    return {example.abstract, *map(describing_texts, example.document.neighbours)}


class Negatives:
    """Draws papers that a given paper does not cite, from those that the examples cite."""

    def __init__(self, examples: Sequence[Example]) -> None:
        works = {describing_texts(work): work for example in examples for work in example.document.neighbours}
        self._works = list(works.values())

    def draw(self, example: Example, count: int, draw: random.Random) -> list[Paper]:
        """Fewer than `count` only where the corpus has too few."""
        barred = never_negative(example)
        tried = draw.sample(self._works, min(len(self._works), count + len(barred)))
        return [work for work in tried if describing_texts(work) not in barred][:count]
