"""The best sentences that read well, with the costlier features: the graph, and what a sentence adds to others."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

from citegist.encoding.encoder import Array, unit
from citegist.summarize.coherence import is_signpost, needs_previous, reports_others
from citegist.summarize.document import Document
from citegist.summarize.gist.lexicon import Lexicon
from citegist.summarize.gist.pairs import Pairs
from citegist.summarize.gist.sentences import closing_sentences
from citegist.summarize.gist.tokens import Tokens, word_keys
from citegist.summarize.outline import Role
from citegist.text.prose import is_prose

SIZE = 40
_MOST_NEIGHBOURS = 150
_MOST_REPEATS = 12


class Shortlist:
    """Rows are its sentences, best first. Columns are their words, `words` being their places in the vocabulary."""

    def __init__(
        self, document: Document, tokens: Tokens, lexicon: Lexicon, features: dict[str, ArrayLike], scores: Array
    ) -> None:
        self.document, self._tokens, self._lexicon, self._scores = document, tokens, lexicon, scores
        texts, order = document.texts, np.argsort(-scores, kind="stable").tolist()
        usable = (at for at in order if document.roles[at] != Role.BACK_MATTER and _stands(texts[at]))
        self.places = np.fromiter(islice(usable, SIZE), np.intp)
        self.lengths = tokens.lengths[self.places].astype(np.float32)
        self.words = np.unique(tokens.ids[np.isin(tokens.owners, self.places)])
        self._leans = np.array([needs_previous(texts[at]) for at in self.places], bool)
        self._features = {name: np.broadcast_to(values, len(texts))[self.places] for name, values in features.items()}
        self.rarity = (lexicon.rarity_of(tokens) * tokens.is_content)[self.words]
        inside = np.isin(tokens.ids, self.words)
        self._all_counts = np.zeros((len(texts), len(self.words)), np.uint8)
        np.add.at(self._all_counts, (tokens.owners[inside], np.searchsorted(self.words, tokens.ids[inside])), 1)
        self.counts = self._all_counts[self.places].astype(np.intp)
        self.pairs = Pairs(tokens, self.places)
        self._vectors = unit((self.counts > 0) * self.rarity)

    @property
    def keys(self) -> NDArray[np.uint32]:
        return self._tokens.vocabulary[self.words]

    @cached_property
    def cited(self) -> NDArray[np.bool_]:
        """Which words each cited work's title and abstract have, (works, words)."""
        works = self.document.neighbours[:_MOST_NEIGHBOURS]
        return self._having([" ".join((work.title or "", *(work.abstract or ()))) for work in works])

    @cached_property
    def citing(self) -> NDArray[np.bool_]:
        return self._having([citance.context for citance in self.document.citances[:_MOST_NEIGHBOURS]])

    def likeness(self, having: NDArray[np.bool_]) -> Array:
        """(sentences, rows of `having`)."""
        return self._vectors @ unit(having * self.rarity).T

    def word_features(self) -> dict[str, ArrayLike]:
        tokens, document, present = self._tokens, self.document, self.counts > 0
        roles, best = np.array(document.roles), self._scores[self.places]

        def among(sentences: ArrayLike) -> Array:
            return tokens.per_word(sentences)[self.words]

        everywhere = among(np.ones(len(roles)))
        return {
            "rarity": self._lexicon.rarity_of(tokens)[self.words],
            "uptake": self._lexicon.uptake_of(tokens)[self.words],
            "content": tokens.is_content[self.words],
            "sentences": everywhere,
            "share": everywhere / len(roles),
            "per_sentence": self._all_counts.sum(axis=0) / everywhere,
            "first": (self._all_counts > 0).argmax(axis=0),
            "sections": np.mean([self._all_counts[span].any(axis=0) for span in document.spans], axis=0),
            "opening": among(roles == Role.INTRODUCTION) / max((roles == Role.INTRODUCTION).sum(), 1),
            "closing": among(closing_sentences(document)),
            "results": among((roles == Role.RESULTS) | (roles == Role.DISCUSSION)) / everywhere,
            "title": tokens.having(document.title)[self.words] if document.title else np.nan,
            "heading": tokens.having(" ".join(document.headings))[self.words],
            "best": (present * best[:, None]).max(axis=0),
            "best_rank": present.argmax(axis=0),
            "weighed": np.maximum(best, 0) ** 2 @ self.counts / (np.maximum(best, 1e-3) ** 2).sum(),
            "mean_score": among(self._scores) / everywhere,
            **{f"top_{size}": self.counts[:size].sum(axis=0) for size in (4, 12, SIZE)},
            "cited": self.cited.mean(axis=0) if len(self.cited) else np.nan,
            "cited_works": self.cited.sum(axis=0) if len(self.cited) else np.nan,
            "citing": self.citing.sum(axis=0) / (len(self.citing) + 2) if len(self.citing) else np.nan,
        }

    def expect(self, counts: Array) -> None:
        """Take each word's expected count in the abstract."""
        self.expected = counts
        # Poisson: the chance that the abstract has a word more than k times, summed, is the expected match of k uses.
        steps = np.c_[np.exp(-counts), counts[:, None] / np.arange(1, _MOST_REPEATS)]
        more_than = np.maximum(1 - np.cumsum(np.cumprod(steps, axis=1), axis=1), 0)
        self._matches = np.c_[np.zeros(len(counts)), np.cumsum(more_than, axis=1)]

    def pair_features(self) -> dict[str, ArrayLike]:
        about = {"expected": self.expected, "rarity": self.rarity, "sentences": (self._all_counts > 0).sum(axis=0)}
        return self.pairs.features(self.document, self._scores, self.keys, about)

    def expect_pairs(self, chances: Array) -> None:
        self._pair_chances = chances

    def can_follow(self, chosen: Sequence[int]) -> NDArray[np.bool_]:
        return np.asarray(~self._leans | np.isin(self.places - 1, chosen), bool)

    def gain_features(self, chosen: Sequence[int]) -> dict[str, ArrayLike]:
        used = self._all_counts[list(chosen)].sum(axis=0, dtype=np.intp)
        columns, content = np.arange(len(self.words)), self.rarity > 0
        matches = self._matches[columns, np.minimum(used + self.counts, _MOST_REPEATS)]
        added = (matches - self._matches[columns, np.minimum(used, _MOST_REPEATS)]) / self.lengths[:, None]
        gain, present = added.sum(axis=1), self.counts > 0
        said = self.pairs.count(np.isin(np.arange(len(self._scores)), chosen)) > 0
        pairs = self.pairs.per_sentence(self._pair_chances * ~said) / self.lengths
        overlaps = self.likeness(self._all_counts[list(chosen)] > 0)
        gaps = self.places[:, None] - np.array(chosen, np.intp)
        same_role = np.array([self.document.roles[at] for at in chosen]) == self._features["place_role"][:, None]
        return self._fixed | {
            "adds": gain,
            "adds_lead": gain - gain.max(),
            "adds_pairs": pairs,
            "adds_both": gain + pairs - (gain + pairs).max(),
            "adds_content": added @ content,
            "adds_new": (present & content & (used == 0)).sum(axis=1) / np.maximum((present & content).sum(axis=1), 1),
            "adds_overlap": overlaps.max(axis=1, initial=0),
            "state_words": used.sum(),
            "state_follows": (gaps == 1).any(axis=1),
            "state_gap": np.abs(gaps).min(axis=1, initial=50),
            "state_same_role": same_role.sum(axis=1),
        }

    @cached_property
    def _fixed(self) -> dict[str, ArrayLike]:
        best = self._scores[self.places]
        tops = np.array([self.document.sentences[at].top for at in self.places])
        alike = self._vectors @ self._vectors.T - np.eye(len(best))
        elsewhere = alike * (tops[:, None] != tops)
        present = self.counts > 0
        cited, citing = self.likeness(self.cited), self.likeness(self.citing)
        unheard_of = (self._vectors**2) @ ~self.cited.any(axis=0)
        return {
            **self._features,
            "first": best,
            "first_rank": np.arange(len(best)),
            "first_lead": best - best[0],
            "first_before": np.r_[np.nan, self._scores][self.places],
            "first_after": np.r_[self._scores, np.nan][self.places + 1],
            "echo_best": elsewhere.max(axis=1),
            "echo_weighed": alike @ best / len(best),
            "topic_pairs": self.pairs.per_sentence(self._pair_chances) / self.lengths,
            "topic_expected": present @ (1 - np.exp(-self.expected)) / present.sum(axis=1),
            "topic_expected_content": (self._vectors**2) @ (1 - np.exp(-self.expected)),
            "cited_best": cited.max(axis=1) if len(self.cited) else np.nan,
            "cited_mean": cited.mean(axis=1) if len(self.cited) else np.nan,
            "cited_new": unheard_of if len(self.cited) else np.nan,
            "citing_mean": citing.sum(axis=1) / (len(self.citing) + 2) if len(self.citing) else np.nan,
        }

    def _having(self, texts: Sequence[str]) -> NDArray[np.bool_]:
        having, keys = np.zeros((len(texts), len(self.words)), bool), self.keys
        for row, text in enumerate(texts):
            theirs = word_keys(text)
            at = np.minimum(np.searchsorted(keys, theirs), len(keys) - 1)
            having[row, at[keys[at] == theirs]] = True
        return having


def _stands(sentence: str) -> bool:
    return is_prose(sentence) and not (is_signpost(sentence) or reports_others(sentence))
