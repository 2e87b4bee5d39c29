"""The summarization experiments as tables and a plot, from whichever cells are done."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from citegist.evaluation.plan import EXPERIMENTS, INPUTS, Cell
from citegist.evaluation.statistics import estimate, table
from citegist.evaluation.summaries import Output, Results
from citegist.training.corpus import SETTINGS

PLOT = "cited-papers.png"
_PLOTTED = ("hiporank", "mus-paper", "hsg", "gss")
_GROUPS = 6


def write_report(results: Results, folder: Path) -> str:
    text = "\n".join(_sections(results, folder))
    (folder / "tables.md").write_text(text, "utf-8")
    return text


def _sections(results: Results, folder: Path) -> Iterator[str]:
    known = {system for systems in EXPERIMENTS.values() for system in systems}
    for setting, input in ((setting, input) for setting in SETTINGS for input in INPUTS):
        own = {cell.system: outputs for cell, outputs in results.items() if cell == Cell(setting, input, cell.system)}
        encoders = [system for system in own if system.startswith("mus-paper with ")]
        others = [system for system in own if system not in known and system not in encoders]
        compared = [*EXPERIMENTS["unsupervised"], *EXPERIMENTS["supervised"], *others]
        # What each row is tested against: the paper's method of its kind, or the system that it is a part of.
        against = dict.fromkeys(compared, "mus-paper") | dict.fromkeys(("bertsumext", "hsg", *others), "gss")
        against |= {system: system.partition(" w/o ")[0] for system in own if " w/o " in system}
        against |= dict.fromkeys(encoders, "mus-paper w/o finetune")
        for title, systems in (
            ("Systems", compared),
            ("Ablations", [s for name in ("mus-ablations", "gss-ablations") for s in EXPERIMENTS[name][1:]]),
            ("Encoders", encoders),
            ("Shipped methods", EXPERIMENTS["shipped"]),
        ):
            if rows := [_row(system, own, against.get(system, system)) for system in systems if system in own]:
                yield f"## {title}: {setting}, {input} input\n"
                yield table(("System", "Papers", "ROUGE-1", "ROUGE-2", "ROUGE-L", "BERTScore", "ROUGE-1 against"), rows)
        if rows := [
            _link_row(system, outputs) for system, outputs in own.items() if any(o.link_accuracy for o in outputs)
        ]:
            yield f"## Link prediction: {setting}, {input} input\n"
            yield table(("System", "Accuracy", "Deviation over repeats"), rows)
        if (setting, input) == next(((c.setting, c.input) for c in _in_order(results) if c.system in _PLOTTED), None):
            yield from _by_cited({system: own[system] for system in _PLOTTED if system in own}, folder)


def _in_order(results: Results) -> list[Cell]:
    return sorted(results, key=lambda cell: (SETTINGS.index(cell.setting), INPUTS.index(cell.input)))


def _row(system: str, own: dict[str, list[Output]], other: str) -> Sequence[object]:
    outputs = own[system]
    theirs = {output.id: output.rouge[0] for output in own.get(other, []) if other != system}
    differences = [output.rouge[0] - theirs[output.id] for output in outputs if output.id in theirs]
    bertscores = [output.bertscore for output in outputs if output.bertscore is not None]
    return (
        *(system, len(outputs)),
        *(estimate(column).plain(1) for column in np.array([output.rouge for output in outputs]).T),
        estimate(bertscores).plain(1),
        f"{other}: {estimate(differences).difference(1)}" if differences else "",
    )


def _link_row(system: str, outputs: list[Output]) -> Sequence[object]:
    accuracies = np.array([output.link_accuracy for output in outputs if output.link_accuracy])
    return system, estimate(accuracies.mean(axis=1)).plain(1), f"{accuracies.mean(axis=0).std():.1f}"


def _by_cited(systems: dict[str, list[Output]], folder: Path) -> Iterator[str]:
    """Figure 4: mean ROUGE by the number of cited papers, in groups of about one size."""
    counts = [output.cited for outputs in systems.values() for output in outputs]
    starts = np.unique(np.quantile(counts, np.arange(_GROUPS) / _GROUPS, method="lower"))
    labels = [
        str(a) if a == b - 1 else f"{a}–{b - 1}" for a, b in zip(starts, [*starts[1:], max(counts) + 1], strict=True)
    ]
    figure = Figure((6.4, 3.6), layout="constrained")
    axes, rows = figure.subplots(), []
    for number, (system, outputs) in enumerate(systems.items()):
        cited = np.array([output.cited for output in outputs])
        means = np.array([np.mean(output.rouge) for output in outputs])
        groups = np.searchsorted(starts, cited, "right") - 1
        points = {int(group): estimate(means[groups == group]) for group in np.unique(groups)}
        errors = [
            [point.mean - point.low for point in points.values()],
            [point.high - point.mean for point in points.values()],
        ]
        places = np.array(list(points)) + 0.06 * (number - 1.5)
        axes.errorbar(
            places, [point.mean for point in points.values()], np.abs(errors), marker="o", elinewidth=0.6, label=system
        )
        slopes = (cited - cited.mean()) * (means - means.mean()) / max(cited.var(), 1e-9)
        rows.append((system, estimate(slopes).difference(2)))
    axes.set(xticks=range(len(labels)), xticklabels=labels, xlabel="Cited papers", ylabel="Mean of ROUGE-1, -2 and -L")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=len(systems), frameon=False)
    figure.savefig(folder / PLOT, dpi=130)
    yield f"## By the number of cited papers\n\n![Mean ROUGE by the number of cited papers]({PLOT})\n"
    yield table(("System", "Mean ROUGE for each further cited paper"), rows)
