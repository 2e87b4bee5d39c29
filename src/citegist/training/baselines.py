"""Supervised baselines over the same sentence vectors as GSS. Shapes are named as in `gss.py`; V counts words."""

import zlib
from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from citegist.text.stopwords import STOPWORDS
from citegist.text.terms import stem, words

_HIDDEN = 128
_WORD_BUCKETS = 20_000
_EDGE_BUCKETS = 10
_NEVER = -1e4


def _sinusoids(length: int, device: torch.device) -> Tensor:
    angles = torch.arange(length, device=device)[:, None] / 10_000 ** (
        torch.arange(0, _HIDDEN, 2, device=device) / _HIDDEN
    )
    return torch.stack([angles.sin(), angles.cos()], -1).flatten(1)


class BertSumExt(nn.Module):
    """Liu and Lapata (2019): two transformer layers over the sentences, with sinusoidal positions."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.input = nn.Linear(width, _HIDDEN)
        layer = nn.TransformerEncoderLayer(_HIDDEN, 4, 4 * _HIDDEN, 0.1, batch_first=True, norm_first=True)
        self.layers = nn.TransformerEncoder(layer, 2, nn.LayerNorm(_HIDDEN), enable_nested_tensor=False)
        self.classifier = nn.Linear(_HIDDEN, 1)

    def forward(self, sentences: Tensor, is_sentence: Tensor, **_: Tensor) -> tuple[Tensor]:
        states = self.input(sentences * sentences.shape[-1] ** 0.5) + _sinusoids(sentences.shape[1], sentences.device)
        return (self.classifier(self.layers(states, src_key_padding_mask=is_sentence == 0))[..., 0],)


class _GraphAttention(nn.Module):
    """One direction of HSG's update: attention along weighted edges, a residual, and a feed-forward layer."""

    def __init__(self, heads: int = 4) -> None:
        super().__init__()
        self.heads = heads
        self.receiver, self.sender = nn.Linear(_HIDDEN, heads), nn.Linear(_HIDDEN, heads)
        self.edge, self.value = nn.Embedding(_EDGE_BUCKETS + 1, heads), nn.Linear(_HIDDEN, _HIDDEN)
        self.feed_forward = nn.Sequential(
            nn.Linear(_HIDDEN, 2 * _HIDDEN), nn.ReLU(), nn.Dropout(0.1), nn.Linear(2 * _HIDDEN, _HIDDEN)
        )
        self.norm = nn.LayerNorm(_HIDDEN)

    def forward(self, receivers: Tensor, senders: Tensor, edges: Tensor) -> Tensor:
        """(B, R, H), (B, S, H), and (B, R, S) with zero for no edge."""
        scores = self.receiver(receivers)[:, :, None] + self.sender(senders)[:, None] + self.edge(edges)
        linked = (edges > 0)[..., None]
        attention = nn.functional.leaky_relu(scores).masked_fill(~linked, _NEVER).softmax(2) * linked
        messages = torch.einsum("brsh,bshd->brhd", attention, self.value(senders).unflatten(-1, (self.heads, -1)))
        states = receivers + nn.functional.elu(messages.flatten(2))
        updated: Tensor = self.norm(states + self.feed_forward(states))
        return updated


class Hsg(nn.Module):
    """Wang et al. (2020): a graph of words and sentences, with TF-IDF on its edges. Word vectors are learned here."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.input = nn.Linear(width, _HIDDEN)
        self.order = nn.LSTM(_HIDDEN, _HIDDEN // 2, batch_first=True, bidirectional=True)
        self.word_vectors = nn.Embedding(_WORD_BUCKETS, _HIDDEN)
        nn.init.normal_(self.word_vectors.weight, std=0.1)
        self.to_sentences, self.to_words = _GraphAttention(), _GraphAttention()
        self.classifier = nn.Linear(_HIDDEN, 1)

    def word_inputs(self, papers: Sequence[Sequence[str]]) -> dict[str, Tensor]:
        counted = [[Counter(stem(w) for w in words(text) if w not in STOPWORDS) for text in texts] for texts in papers]
        vocabularies = [sorted({word for counts in paper for word in counts}) for paper in counted]
        ids = torch.zeros(len(papers), max(1, *map(len, vocabularies)), dtype=torch.long)
        counts = torch.zeros(len(papers), max(map(len, papers)), ids.shape[1])
        for row, (paper, vocabulary) in enumerate(zip(counted, vocabularies, strict=True)):
            column = {word: at for at, word in enumerate(vocabulary)}
            ids[row, : len(column)] = torch.tensor([zlib.crc32(word.encode()) % _WORD_BUCKETS for word in vocabulary])
            cells = [(at, column[word], n) for at, own in enumerate(paper) for word, n in own.items()]
            sentence, word, count = torch.tensor(cells, dtype=torch.long).reshape(-1, 3).T
            counts[row, sentence, word] = count.float()
        sizes = torch.tensor(list(map(len, papers)))[:, None, None]
        weights = nn.functional.normalize(
            counts * (1 + torch.log((1 + sizes) / (1 + (counts > 0).sum(1, True)))), dim=2
        )
        device = self.classifier.weight.device
        return {"word_ids": ids.to(device), "edges": (weights.clamp(max=1) * _EDGE_BUCKETS).ceil().long().to(device)}

    def forward(
        self, sentences: Tensor, is_sentence: Tensor, word_ids: Tensor, edges: Tensor, **_: Tensor
    ) -> tuple[Tensor]:
        states = self.input(sentences * sentences.shape[-1] ** 0.5) + _sinusoids(sentences.shape[1], sentences.device)
        lengths = is_sentence.sum(1).long().cpu()
        packed = nn.utils.rnn.pack_padded_sequence(states, lengths, batch_first=True, enforce_sorted=False)
        states = states + nn.utils.rnn.pad_packed_sequence(self.order(packed)[0], batch_first=True)[0]
        word_states = self.word_vectors(word_ids)
        states = self.to_sentences(states, word_states, edges)
        word_states = self.to_words(word_states, states, edges.transpose(1, 2))
        return (self.classifier(self.to_sentences(states, word_states, edges))[..., 0],)
