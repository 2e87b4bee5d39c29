"""GSS: section 5 of Chen et al., "Scientific Paper Extractive Summarization Enhanced by Citation Graphs".

Shapes: B papers, T sentences, N cited papers, W the encoder's width, H the hidden size.
"""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from citegist.summarize.gss import POSITION_BUCKETS, POSITIONS

_NEVER = -1e4


@dataclass(frozen=True, slots=True)
class Architecture:
    """No layers, hops or references turn that module off, as in the paper's ablations."""

    hidden: int = 128
    layers: int = 1
    hops: int = 3
    heads: int = 4
    references: int = 5
    dropout: float = 0.3


class Output(NamedTuple):
    logits: Tensor  # (B, T)
    attention: Tensor  # (B, T, N)


class SentenceInput(nn.Module):
    """s_i: a sentence's vector, alone and against the paper's mean, with its heading and position."""

    def __init__(self, width: int, architecture: Architecture) -> None:
        super().__init__()
        hidden = architecture.hidden
        self.text = nn.Linear(width, hidden)
        self.heading = nn.Linear(width, hidden, bias=False)
        self.agreement = nn.Parameter(torch.ones(width))
        self.centrality = nn.Linear(1, hidden, bias=False)
        self.position = nn.Embedding(POSITIONS * POSITION_BUCKETS, hidden)
        nn.init.normal_(self.position.weight, std=0.1)
        self.dropout = nn.Dropout(architecture.dropout)

    def forward(self, sentences: Tensor, headings: Tensor, positions: Tensor, paper: Tensor) -> Tensor:
        """(B, T, W), (B, T, W), (B, T, POSITIONS), (B, W) -> (B, T, H)"""
        scale = sentences.shape[-1] ** 0.5 / 2
        agreement = (sentences * paper[:, None] * self.agreement).sum(-1, keepdim=True)
        placed = self.position(positions + POSITION_BUCKETS * torch.arange(POSITIONS, device=positions.device)).sum(2)
        text = self.text(self.dropout(sentences * scale)) + self.heading(self.dropout(headings * scale / 2))
        return functional.gelu(text + self.centrality(4 * agreement - 2) + placed)


class GraphEncoder(nn.Module):
    """GraphSAGE with the mean aggregator, equations 6 and 7.

    The graph is the paper and what it cites. Going further would lead back to the paper's own abstract.
    """

    def __init__(self, width: int, architecture: Architecture) -> None:
        super().__init__()
        sizes = [width, *[architecture.hidden] * architecture.layers]
        self.layers = nn.ModuleList(nn.Linear(2 * size, architecture.hidden, bias=False) for size in sizes[:-1])
        self.plain = None if self.layers else nn.Linear(width, architecture.hidden, bias=False)

    def forward(self, paper: Tensor, cited: Tensor, is_cited: Tensor) -> tuple[Tensor, Tensor]:
        """(B, W), (B, N, W), (B, N) -> (B, H), (B, N, H)"""
        if self.plain:
            return _unit(self.plain(paper)), _unit(self.plain(cited))
        for layer in self.layers:
            neighbourhood = masked_mean(cited, is_cited)  # Equation 6
            paper = _unit(torch.tanh(layer(torch.cat([paper, neighbourhood], -1))))  # Equation 7
            cited = _unit(torch.tanh(layer(torch.cat([cited, torch.zeros_like(cited)], -1))))
        return paper, cited


class GatedSentenceEncoder(nn.Module):
    """Section 5.2. Each hop takes its gates from the states of the hop before, the first from a plain GRU."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        hidden, self.hops = architecture.hidden, architecture.hops
        self.plain = nn.GRU(hidden, hidden, batch_first=True)
        self.gate = nn.Sequential(nn.Linear(3 * hidden, hidden), nn.Tanh(), nn.Linear(hidden, hidden))
        self.from_sentence = nn.Linear(hidden, 2 * hidden)
        self.from_state = nn.Linear(hidden, 2 * hidden)
        self.update = nn.GRU(hidden, hidden, batch_first=True)

    def forward(self, sentences: Tensor, is_sentence: Tensor, paper: Tensor) -> Tensor:
        """(B, T, H), (B, T), (B, H) -> (B, T, H)"""
        states, _ = self.plain(sentences)
        for _ in range(self.hops):
            features = torch.cat([sentences * states, sentences, paper[:, None].expand_as(sentences)], -1)  # Equation 8
            scores = self.gate(features) + _NEVER * (1 - is_sentence[..., None])  # Equation 9
            states = self.read(sentences, scores.softmax(dim=1))  # Equations 10 and 11
            paper = self.update(states[:, -1:], paper[None].contiguous())[1][0]
        final: Tensor = states + sentences
        return final

    def read(self, sentences: Tensor, gates: Tensor) -> Tensor:
        """Equation 11: h = g ĥ + (1 - g) h, a GRU whose update gate is given.

        It runs as a stock GRU, which is fast and has an ONNX operator: the gate's logit comes in as more input,
        and constant weights pass it straight to the update gate.
        """
        hidden = self.from_state.in_features
        gates = gates.clamp(1e-6, 1 - 1e-6)
        zeros, identity = sentences.new_zeros(hidden, hidden), torch.eye(hidden, device=sentences.device)

        def without_update(values: Tensor) -> Tensor:
            reset, candidate = values[:hidden], values[hidden:]
            return torch.cat([reset, torch.zeros_like(reset), candidate])

        weights = [
            torch.cat([without_update(self.from_sentence.weight), torch.cat([zeros, identity, zeros])], 1),
            *map(without_update, (self.from_state.weight, self.from_sentence.bias, self.from_state.bias)),
        ]
        inputs = torch.cat([sentences, torch.log((1 - gates) / gates)], -1)
        start = torch.zeros_like(sentences[None, :, 0])
        return torch.gru(inputs, start, weights, True, 1, 0.0, self.training, False, True)[0]


class Fusion(nn.Module):
    """Section 5.3: multi-head attention from each sentence to the sampled cited papers."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        hidden, self.heads = architecture.hidden, architecture.heads
        self.query, self.key, self.value, self.out = (nn.Linear(hidden, hidden, bias=False) for _ in range(4))
        self.size = hidden // self.heads

    def forward(self, sentences: Tensor, cited: Tensor, is_sampled: Tensor) -> tuple[Tensor, Tensor]:
        """(B, T, H), (B, N, H), (B, N) -> (B, T, H), (B, T, N). Zero for a paper that cites nothing."""

        def by_head(values: Tensor) -> Tensor:
            return values.reshape(values.shape[0], -1, self.heads, self.size).transpose(1, 2)

        allowed = is_sampled[:, None, None]
        scores = by_head(self.query(sentences)) @ by_head(self.key(cited)).transpose(2, 3) / self.size**0.5
        attention = (scores + _NEVER * (1 - allowed)).softmax(-1) * allowed
        return self.out((attention @ by_head(self.value(cited))).transpose(1, 2).flatten(2)), attention.mean(1)


class Gss(nn.Module):
    def __init__(self, width: int, architecture: Architecture) -> None:
        super().__init__()
        self.input = SentenceInput(width, architecture)
        self.graph = GraphEncoder(width, architecture)
        self.gated = GatedSentenceEncoder(architecture) if architecture.hops else None
        self.fusion = Fusion(architecture)
        self.classifier = nn.Sequential(nn.Dropout(architecture.dropout), nn.Linear(architecture.hidden, 1))

    def forward(
        self,
        sentences: Tensor,
        headings: Tensor,
        positions: Tensor,
        cited: Tensor,
        is_sentence: Tensor,
        is_cited: Tensor,
        is_sampled: Tensor,
    ) -> Output:
        mean = _unit(masked_mean(sentences, is_sentence))
        states = self.input(sentences, headings, positions, mean)
        paper, cited = self.graph(mean, cited, is_cited)
        if self.gated:
            states = self.gated(states, is_sentence, paper)
        attended, attention = self.fusion(states, cited, is_sampled)
        # Without the residual, a paper with one reference would give every sentence the same score.
        return Output(self.classifier(states + attended)[..., 0], attention)

    def link_vectors(
        self, sentences: Tensor, is_sentence: Tensor, cited: Tensor, is_known: Tensor, others: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The papers (B, H) from the edges that `is_known` leaves them, and the candidates `others` (B, K, H)."""
        mean = _unit(masked_mean(sentences, is_sentence))
        return self.graph(mean, cited, is_known)[0], self.graph(mean, others, torch.zeros_like(others[..., 0]))[1]


def link_loss(papers: Tensor, candidates: Tensor) -> Tensor:
    """Equation 1, for each paper (B, H). Its first candidate (B, 1 + K, H) is cited, and the other K are not."""
    similarity = ((1 + functional.cosine_similarity(papers[:, None], candidates, dim=-1)) / 2).clamp(1e-6, 1 - 1e-6)
    return -similarity[:, 0].log() - (1 - similarity[:, 1:]).log().mean(dim=1)


def masked_mean(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask[..., None]).sum(1) / mask.sum(1, keepdim=True).clamp(min=1)


def _unit(vectors: Tensor) -> Tensor:
    return vectors / (vectors.square().sum(-1, keepdim=True) + 1e-12).sqrt()
