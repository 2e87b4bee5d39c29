"""BERTScore F1 (Zhang et al., 2020), with no idf weights and no rescaling."""

from collections.abc import Sequence
from functools import lru_cache

import torch
from torch import Tensor

from citegist.encoding.transformer import Transformer


class BertScore:
    def __init__(self, model: str, layer: int) -> None:
        self._transformer = Transformer(model).eval()
        self._layer = layer
        self._states = lru_cache(512)(self._encode)

    def __call__(self, abstract: Sequence[str], summary: Sequence[str]) -> float:
        """From 0 to 100. The two special tokens can be matched, but are not scored."""
        alike = self._states(" ".join(summary)) @ self._states(" ".join(abstract)).T
        if min(alike.shape) <= 2:
            return 0.0
        precision, recall = alike[1:-1].amax(dim=1).mean(), alike[:, 1:-1].amax(dim=0).mean()
        return float(200 * precision * recall / (precision + recall))

    @torch.no_grad()
    def _encode(self, text: str) -> Tensor:
        transformer = self._transformer
        tokens = transformer.tokenizer(text, truncation=True, max_length=transformer.limit, return_tensors="pt")
        states = transformer.body(tokens["input_ids"], output_hidden_states=True).hidden_states[self._layer][0]
        return torch.nn.functional.normalize(states)
