"""The chance that a sentence is one that authors give a citation."""

import numpy as np

from citegist.check.features import Described, tree_rows
from citegist.encoding.encoder import Array
from citegist.encoding.trees import sigmoid, trees_in
from citegist.weights import Weights


def need_scores(text: Described, weights: Weights) -> Array:
    """The chance in a field where one sentence in five cites. Flagged from `weights.settings["threshold"]` up."""
    grams = weights.arrays["grams"] * np.float32(weights.settings["gram_step"])
    scores = trees_in(weights, "trees")(tree_rows(text, grams, weights.arrays["vectors"]))
    return np.where(text.is_eligible, sigmoid(scores), 0)
