"""The chance that a sentence is one that authors give a citation, from the network of `training/checker.py`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from citegist.check.features import Described, Seen, network_inputs
from citegist.encoding.encoder import Array
from citegist.encoding.onnx import open_session
from citegist.encoding.trees import sigmoid
from citegist.weights import Weights

_BATCH = 256


def need_scores(text: Described, weights: Weights) -> Array:
    """The chance in a field where one sentence in five cites. Flagged from `weights.settings["threshold"]` up."""
    scores = np.zeros(len(text.sentences), np.float32)
    eligible = [text.sentences[at] for at in np.flatnonzero(text.is_eligible)]
    scores[text.is_eligible] = chances(eligible, _served(weights))
    return scores


def chances(sentences: Sequence[Seen], network: Callable[[dict[str, Array]], Array]) -> Array:
    logits = np.zeros(len(sentences), np.float32)
    for places in of_one_length(sentences):
        for batch in (places[start : start + _BATCH] for start in range(0, len(places), _BATCH)):
            logits[batch] = network(network_inputs([sentences[at] for at in batch]))
    return sigmoid(logits)


def of_one_length(sentences: Sequence[Seen]) -> list[list[int]]:
    groups = defaultdict(list)
    for at, sentence in enumerate(sentences):
        groups[len(sentence.tokens)].append(at)
    return list(groups.values())


@lru_cache(2)
def _served(weights: Weights) -> Callable[[dict[str, Array]], Array]:
    session = open_session(weights.arrays["network"].tobytes())
    return lambda inputs: session.run(["sentence"], inputs)[0]
