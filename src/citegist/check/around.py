"""What the other sentences of a text cite. No row depends on whether its own sentence does."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from citegist.check.bare import Citing
from citegist.encoding.encoder import Array

_STEPS = (-2, -1, 1, 2)
_NEARBY, _FAR = 6, 30
# Sentences at a time, so that a book's memory does not grow with the square of its length.
_BLOCK = 500


def citing_around(cites: Sequence[Citing], sizes: Sequence[int], vectors: Array) -> NDArray[np.float64]:
    """A topic sentence needs no citation if those after it give them, nor does one that goes on about a cited work.

    `sizes` are the sections' numbers of sentences.
    """
    at, sections = np.arange(len(cites)), np.repeat(np.arange(len(sizes)), sizes)
    kinds = Citing.PARENTHETICALLY, Citing.OTHERWISE
    plainly, otherwise = (np.array([each == kind for each in cites], float) for kind in kinds)
    columns = []
    for flags in (plainly, otherwise):
        padded = np.pad(flags, _NEARBY)
        columns += [padded[at + _NEARBY + step] for step in _STEPS]
        columns.append((np.convolve(padded, np.ones(2 * _NEARBY + 1), "valid") - flags) / 3)
        columns.append(5 * (np.bincount(sections, flags)[sections] - flags) / (np.repeat(sizes, sizes) + 1))
    others_plainly, others = (flags.sum() - flags for flags in (plainly, plainly + otherwise))
    columns += [np.round((others_plainly + 1) / (others + 2), 1), others == 0]
    citing = np.flatnonzero(plainly + otherwise)
    nearest = [_nearest(at[start : start + _BLOCK], citing, vectors) for start in range(0, len(at), _BLOCK)]
    return np.column_stack([*columns, np.concatenate(nearest)])


def _nearest(at: NDArray[np.intp], citing: NDArray[np.intp], vectors: Array) -> NDArray[np.float64]:
    """Of the citing sentences before, then of those after: how far the nearest is, and how alike the most alike."""
    ahead, alike, columns = citing - at[:, None], vectors[at] @ vectors[citing].T, []
    for side in (ahead < 0, ahead > 0):
        columns.append(np.log(np.min(np.abs(ahead), axis=1, where=side, initial=_FAR)) / 2)
        columns.append(np.round(np.max(alike, axis=1, where=side, initial=0), 2))
    return np.column_stack(columns)
