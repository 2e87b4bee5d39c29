"""Why a sentence was chosen: the groups of features without which its score would fall the most."""

from collections.abc import Sequence

import numpy as np

from citegist.encoding.trees import Trees, as_matrix
from citegist.summarize.gist.shortlist import Shortlist
from citegist.summarize.gist.tokens import word_keys
from citegist.summarize.selection import Explanation
from citegist.text.terms import words

_REASONS = {
    "place": "stands where papers state their point",
    "wording": "is worded like a sentence of an abstract",
    "topic": "uses the paper's key terms",
    "echo": "is echoed in other sections",
    "title": "shares words with the title",
    "cited": "stands out against the cited works",
    "citing": "matches what citing papers say",
}
_ALIKE = 0.2


def explain(shortlist: Shortlist, gains: Trees, at: int, chosen: Sequence[int]) -> Explanation:
    if at not in shortlist.places:
        return Explanation(("fills the length asked for",))
    row = shortlist.places.tolist().index(at)
    features = shortlist.gain_features(chosen)
    matrix = as_matrix(features)
    drops = {}
    for group in _REASONS:
        # Swap in every other shortlisted sentence's values for this group.
        swapped = np.where([name.partition("_")[0] == group for name in features], matrix, matrix[row])
        drops[group] = float(gains(matrix[row : row + 1])[0] - gains(swapped).mean())
    reasons = [_REASONS[group] for group in sorted(drops, key=lambda group: -drops[group])[:2] if drops[group] > 1e-4]
    if new := _new_words(shortlist, at, chosen):
        reasons.append(f"adds {', '.join(new)}")
    likeness = shortlist.likeness(shortlist.cited)[row]
    nearest = (
        shortlist.document.neighbours[n] for n in np.argsort(-likeness, kind="stable")[:2] if likeness[n] > _ALIKE
    )
    return Explanation(tuple(reasons), tuple(nearest))


def _new_words(shortlist: Shortlist, at: int, chosen: Sequence[int]) -> list[str]:
    texts = shortlist.document.texts
    said = set(word_keys(" ".join(texts[other] for other in chosen)).tolist())
    worth = dict(zip(shortlist.keys.tolist(), shortlist.expected * shortlist.rarity, strict=True))
    spelled = dict(zip(word_keys(texts[at]).tolist(), words(texts[at]), strict=True))
    new = sorted((key for key in spelled if key not in said and worth[key] > 0), key=lambda key: -worth[key])
    return [f"“{spelled[key]}”" for key in new[:3]]
