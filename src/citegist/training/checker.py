"""The checker's network: convolutions over a sentence's words, which say after which word a citation would stand."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from citegist.check.features import SHAPES, STEMS, USAGE_WIDTH

_WIDTH, _LAYERS, _EMBEDDED = 96, 3, 16
# Two networks that start from different weights err less together than one twice as wide.
_MEMBERS = 2


class CheckerNetwork(nn.Module):
    def __init__(self, word_width: int, setting_width: int) -> None:
        super().__init__()
        self.members = nn.ModuleList(_Member(word_width, setting_width) for _ in range(_MEMBERS))

    def forward(self, words: Tensor, usage: Tensor, setting: Tensor) -> Tensor:
        """From `check.features.network_inputs` to a logit for each sentence."""
        return torch.stack([member(words, usage, setting)[0] for member in self.members]).mean(dim=0)


class _Member(nn.Module):
    def __init__(self, word_width: int, setting_width: int) -> None:
        super().__init__()
        self.stems, self.shapes = nn.Embedding(STEMS, _EMBEDDED), nn.Embedding(SHAPES, _EMBEDDED)
        nn.init.normal_(self.stems.weight, std=0.05)
        self.word = nn.Linear(word_width - 2 + 2 * _EMBEDDED + USAGE_WIDTH, _WIDTH)
        self.setting = nn.Linear(setting_width, _WIDTH)
        self.layers = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in range(_LAYERS))
        self.gist = nn.Linear(2 * _WIDTH, _WIDTH)
        self.place = nn.Sequential(nn.Linear(_WIDTH, _WIDTH // 2), nn.ReLU(), nn.Linear(_WIDTH // 2, 1))
        self.verdict = nn.Sequential(nn.Linear(3 * _WIDTH + 1, _WIDTH), nn.ReLU(), nn.Linear(_WIDTH, 1))

    def forward(self, words: Tensor, usage: Tensor, setting: Tensor) -> tuple[Tensor, Tensor]:
        """Logits that a sentence cites (sentences), and that a marker follows a word (sentences, tokens)."""
        # Whole words are hidden, so that it also learns from shapes and phrasing, which hold in any field.
        stems = self._hiding(2 * self.stems(words[..., 0].long()), 0.25)
        parts = [stems, self.shapes(words[..., 1].long()), self._hiding(words[..., 2:], 0.08), usage]
        states = self.word(torch.cat(parts, dim=-1))
        for layer in self.layers:
            padded = functional.pad(states, (0, 0, 1, 1))
            states = states + layer(torch.cat([padded[:, :-2], states, padded[:, 2:]], dim=-1)).relu()
        pooled = functional.dropout(torch.cat([states.amax(dim=1), states.mean(dim=1)], dim=-1), 0.2, self.training)
        around = self.setting(setting)
        places = self.place(states + (self.gist(pooled) + around)[:, None])[..., 0] - 3
        anywhere = places.logsumexp(dim=1, keepdim=True)
        return (anywhere + self.verdict(torch.cat([pooled, around.relu(), anywhere], dim=-1)))[:, 0], places

    def _hiding(self, values: Tensor, share: float) -> Tensor:
        return values * functional.dropout(torch.ones_like(values[..., :1]), share, self.training)
