"""Precision and recall of "needs a citation", over every sentence of a split's papers but those that cite in words.

python benchmarks/checker.py CORPUS... --split val
"""

import argparse
from pathlib import Path

import numpy as np

from citegist.check.bare import Citing
from citegist.check.features import VERSION
from citegist.progress import silent
from citegist.training.corpus import SPLITS, Corpus
from citegist.training.labels import Labelled, average_precision, labelled, scores_and_labels
from citegist.weights import Weights, load_weights

RESAMPLES = 1000


def report(name: str, papers: list[Labelled], weights: Weights) -> None:
    scored = [scores_and_labels([paper], weights) for paper in papers]
    scores, cited = (np.concatenate(column) for column in zip(*scored, strict=True))
    left_out = sum(len(paper.labels) for paper in papers) - len(cited)
    print(f"{name}: {len(papers)} papers, {len(cited):,} sentences, {cited.mean():.1%} cited, {left_out:,} left out")
    for threshold in (weights.settings["threshold"], 0.5):
        # For each paper: cited and flagged, flagged, cited.
        counts = np.array([((y & (s >= threshold)).sum(), (s >= threshold).sum(), y.sum()) for s, y in scored])
        right, flagged, wanted = counts.sum(axis=0)
        resampled = counts[np.random.default_rng(0).integers(len(papers), size=(RESAMPLES, len(papers)))].sum(axis=1)
        low, high = np.quantile(resampled[:, :1] / resampled[:, 1:].clip(1), (0.025, 0.975), axis=0)
        print(
            f"  from {threshold:.2f}: precision {right / max(flagged, 1):.3f} ({low[0]:.2f} to {high[0]:.2f}),"
            f" recall {right / wanted:.3f} ({low[1]:.2f} to {high[1]:.2f}),"
            f" {(flagged - right) / len(papers):.1f} findings in a paper as published"
        )
    in_order = cited[np.argsort(-scores, kind="stable")]
    precision = np.cumsum(in_order) / np.arange(1, len(cited) + 1)
    at_a_quarter = precision[np.searchsorted(np.cumsum(in_order), cited.sum() / 4)]
    print(f"  precision at recall 0.25: {at_a_quarter:.3f}; average precision {average_precision(scores, cited):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--split", choices=SPLITS, default="val")
    parser.add_argument("--weights", type=Path)
    arguments = parser.parse_args()
    weights = load_weights("checker", VERSION, arguments.weights)
    for path in arguments.corpora:
        papers = list(Corpus(path, silent).papers(arguments.split))
        report(f"{path.name}, with the other sentences' citations", labelled(papers), weights)
        report(f"{path.name}, with none", labelled(papers, lambda cites: [Citing.NOTHING] * len(cites)), weights)


if __name__ == "__main__":
    main()
