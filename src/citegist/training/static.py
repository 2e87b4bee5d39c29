"""Distilling the encoder into static vectors."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import nn

from citegist.encoding import static
from citegist.encoding.encoder import Array, unit
from citegist.encoding.transformer import Transformer
from citegist.errors import InvalidArgument
from citegist.progress import Progress
from citegist.training.corpus import Example, cached_encoder
from citegist.weights import Weights, as_array

WIDTH = 256
_TEXTS_PER_PAPER = 40
_EPOCHS = 4
_BATCH = 512
_LEVELS = 31


def train_static(model: str, examples: Sequence[Example], progress: Progress, seed: int = 0) -> Weights:
    """Each piece starts as the encoder's vector for it, and moves so that sums match the encoder's texts."""
    texts = list(dict.fromkeys(text for example in examples for text in _texts(example)[:_TEXTS_PER_PAPER]))
    encoder, batches = cached_encoder(model), []
    for start in range(0, len(texts), _BATCH):
        batches.append(encoder.encode(texts[start : start + _BATCH]))
        progress("Encoding", min(start + _BATCH, len(texts)), len(texts))
    targets = np.concatenate(batches)
    vocabulary, alone = _piece_vectors(model)
    split = static.piece_splitter(vocabulary)
    pieces = [split(text) or [0] for text in texts]

    # What all pieces, or all texts, have in common tells no two apart.
    alone, targets = unit(alone - alone.mean(axis=0)), unit(targets - targets.mean(axis=0) / 2)
    axes = np.linalg.eigh(alone.T @ alone / len(alone) + targets.T @ targets / len(targets))[1][:, -WIDTH:]
    frequency = np.bincount(list(chain(*pieces)), minlength=len(vocabulary)) / sum(map(len, pieces))
    start_table = unit(alone @ axes) * (1e-3 / (1e-3 + frequency))[:, None]
    table = _fit(start_table.astype(np.float32), pieces, unit(targets @ axes), progress, seed)
    scales = np.maximum(np.abs(table).max(axis=1), 1e-6) / _LEVELS
    arrays = {
        "table": np.round(table / scales[:, None]).astype(np.int8),
        "scales": scales.astype(np.float32),
        "vocabulary": as_array("\n".join(vocabulary).encode()),
    }
    return Weights("static", static.VERSION, arrays, {"texts": len(texts), "distilled_from": encoder.name})


def _texts(example: Example) -> list[str]:
    titles = [work.title for work in example.document.neighbours if work.title]
    return [*example.abstract, *titles, *example.document.texts]


@torch.no_grad()
def _piece_vectors(model: str) -> tuple[list[str], Array]:
    """The pieces that plain words are made of, and the encoder's vector for each on its own."""
    transformer = Transformer(model).eval()
    tokenizer = transformer.tokenizer
    if tokenizer.unk_token != "[UNK]":
        raise InvalidArgument("Static vectors need an encoder with a WordPiece vocabulary, as BERT has.")
    ids = tokenizer.get_vocab()
    vocabulary = ["[UNK]", *(piece for piece in sorted(ids) if piece.isascii() and piece.removeprefix("##").isalnum())]
    rows = torch.tensor([[tokenizer.cls_token_id, ids[piece], tokenizer.sep_token_id] for piece in vocabulary])
    states = [transformer(batch, torch.ones_like(batch)).mean(dim=1) for batch in torch.split(rows, _BATCH)]
    return vocabulary, unit(torch.cat(states).numpy())


def _fit(table: Array, pieces: list[list[int]], targets: Array, progress: Progress, seed: int) -> Array:
    torch.manual_seed(seed)
    bag = nn.EmbeddingBag(len(table), table.shape[1], mode="sum", sparse=True, _weight=torch.from_numpy(table))
    optimizer, wanted = torch.optim.SparseAdam(list(bag.parameters()), lr=0.006), torch.from_numpy(targets)
    for epoch in range(_EPOCHS):
        for batch in torch.split(torch.randperm(len(pieces)), _BATCH):
            own = [pieces[at] for at in batch.tolist()]
            sums = bag(torch.tensor(list(chain(*own))), torch.tensor(np.cumsum([0, *map(len, own[:-1])])))
            (1 - nn.functional.cosine_similarity(sums, wanted[batch])).mean().backward()  # type: ignore[no-untyped-call]
            optimizer.step()  # type: ignore[no-untyped-call]
            optimizer.zero_grad()
        progress("Distilling", epoch + 1, _EPOCHS)
    return np.asarray(bag.weight.detach())
