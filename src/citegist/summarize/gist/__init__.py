"""The default summarizer. It needs no transformer.

1. Trees on cheap features score every sentence, and the best that read well form a shortlist.
2. Trees on the shortlist's words and word pairs predict how often an abstract would use each.
3. Trees predict what each sentence would add to those already chosen, and selection takes the best in turn.
"""

from collections.abc import Sequence

import numpy as np

from citegist.encoding.encoder import Array
from citegist.encoding.trees import sigmoid, trees_in
from citegist.summarize.document import Document
from citegist.summarize.gist.explaining import explain
from citegist.summarize.gist.lexicon import Lexicon
from citegist.summarize.gist.sentences import sentence_features
from citegist.summarize.gist.shortlist import Shortlist
from citegist.summarize.gist.tokens import Tokens
from citegist.summarize.selection import Ranking
from citegist.weights import Weights

VERSION = 1
# By gain per word alone, a summary would be a string of short sentences that say little.
_FULL_SENTENCE = 20
_SHORTNESS_COST = 0.5


def rank(document: Document, weights: Weights) -> Ranking:
    tokens, lexicon = Tokens.of(document), Lexicon.from_arrays(weights.arrays)
    features = sentence_features(document, tokens, lexicon)
    scores = trees_in(weights, "sentences")(features)
    shortlist = Shortlist(document, tokens, lexicon, features, scores)
    if not len(shortlist.places):
        return Ranking(scores)
    shortlist.expect(np.exp(trees_in(weights, "words")(shortlist.word_features())))
    shortlist.expect_pairs(sigmoid(trees_in(weights, "pairs")(shortlist.pair_features())))
    gains = trees_in(weights, "gains")
    fullness = np.minimum(shortlist.lengths / _FULL_SENTENCE, 1) ** _SHORTNESS_COST

    def rescore(chosen: Sequence[int]) -> Array:
        merit = np.maximum(gains(shortlist.gain_features(chosen)), 0) * fullness
        rescored = np.full(len(scores), -np.inf, np.float32)
        rescored[shortlist.places] = np.where(shortlist.can_follow(chosen), merit, -np.inf)
        return rescored

    return Ranking(scores, rescore=rescore, explain=lambda at, chosen: explain(shortlist, gains, at, chosen))
