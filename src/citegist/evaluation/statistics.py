"""Intervals and paired tests, by resampling whole groups such as papers, and tables to put them in."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

_DRAWS = 2000


class Estimate(NamedTuple):
    """A mean, its 95% bootstrap interval, and the two-sided p of a mean of zero by flipping the groups' signs."""

    mean: float
    low: float
    high: float
    p: float

    def plain(self, digits: int) -> str:
        return f"{self.mean:.{digits}f} ±{(self.high - self.low) / 2:.{digits}f}"

    def difference(self, digits: int) -> str:
        p = "p < 0.001" if self.p < 0.001 else f"p = {self.p:.3f}"
        return f"{self.mean:+.{digits}f} [{self.low:+.{digits}f}, {self.high:+.{digits}f}], {p}"


def estimate(values: ArrayLike, groups: Sequence[Hashable] | None = None) -> Estimate:
    """For a paired test, give the differences."""
    values = np.asarray(values, float)
    numbers: dict[Hashable, int] = {}
    members = [numbers.setdefault(group, len(numbers)) for group in groups or range(len(values))]
    sums, sizes = np.bincount(members, values), np.bincount(members)
    generator = np.random.default_rng(0)
    drawn = generator.integers(len(sums), size=(_DRAWS, len(sums)))
    low, high = np.quantile(sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1), [0.025, 0.975])
    flipped = generator.choice([-1, 1], (_DRAWS, len(sums))) @ sums
    p = (1 + np.sum(np.abs(flipped) >= abs(sums.sum()) - 1e-9)) / (1 + _DRAWS)
    return Estimate(float(values.mean()), float(low), float(high), float(p))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """In Markdown."""
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |\n" for line in lines)
