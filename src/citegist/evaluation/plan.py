"""The settings of the summarization experiments, and the systems that each experiment compares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec

from citegist.encoding.encoder import DEFAULT_ENCODER
from citegist.errors import InvalidArgument
from citegist.training.corpus import SETTINGS

EXPERIMENTS = {
    "unsupervised": ("oracle", "lead", "textrank", "pacsum", "hiporank", "mus-paper", "mus"),
    "supervised": ("bertsumext", "hsg", "gss"),
    "mus-ablations": (
        "mus-paper",
        *(f"mus-paper w/o {x}" for x in ("finetune", "position", "sentence", "section", "document")),
    ),
    "gss-ablations": ("gss", *(f"gss w/o {part}" for part in ("encoder", "gated", "fusion", "multi"))),
    "encoders": (),
    "shipped": tuple(f"shipped {method}{graph}" for method in ("gist", "gss", "mus") for graph in ("", " w/o graph")),
}
_AT_LEAST_ONE = ("words", "negatives", "finetune_batch_size", "finetune_epochs", "batch_size", "epochs", "hidden")
INPUTS = ("truncated", "whole")


@dataclass(frozen=True, slots=True)
class Plan:
    """The defaults are section 6.3's, but for what two cores cannot afford. `finetune` is none, light or full."""

    encoder: str = DEFAULT_ENCODER
    encoders: tuple[str, ...] = ("google-bert/bert-base-uncased", "FacebookAI/roberta-base", "facebook/bart-base")
    finetune: str = "light"
    end_to_end: bool = False
    tokens: int = 500
    words: int = 120
    abstract_tokens: int = 150
    negatives: int = 5
    lambdas: tuple[float, float] = (0.9, 1.0)
    mus: tuple[float, float, float] = (0.4, 0.1, 0.5)
    finetune_batch_size: int = 16
    finetune_epochs: int = 2
    batch_size: int = 16
    epochs: int = 5
    references: int = 5
    hops: int = 3
    hidden: int = 128
    seed: int = 0
    split: str = "test"
    sample: int = 0
    bertscore_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    bertscore_layer: int = -1
    bertscore_sample: int = 30


PRESETS = {
    "laptop": Plan(),
    "paper": Plan(
        encoder="allenai/scibert_scivocab_uncased",
        finetune="full",
        end_to_end=True,
        finetune_batch_size=2,
        hidden=768,
        bertscore_model="FacebookAI/roberta-large",
        bertscore_layer=17,
        bertscore_sample=0,
    ),
}


@dataclass(frozen=True, slots=True)
class Cell:
    """One row of a table."""

    setting: str
    input: str
    system: str


def make_plan(preset: str, changes: Sequence[str]) -> Plan:
    """Each change reads NAME=VALUE, with commas in a list."""
    _choose("preset", [preset], list(PRESETS))
    values = msgspec.to_builtins(PRESETS[preset])
    for change in changes:
        name, _, value = change.partition("=")
        _choose("value to set", [name := name.replace("-", "_")], list(values))
        values[name] = value.split(",") if isinstance(values[name], tuple | list) else value
    try:
        plan = msgspec.convert(values, Plan, strict=False)
    except msgspec.ValidationError as error:
        raise InvalidArgument(f"--set: {error}") from error
    _choose("kind of fine-tuning", [plan.finetune], ["none", "light", "full"])
    if too_small := [name for name in _AT_LEAST_ONE if getattr(plan, name) < 1]:
        raise InvalidArgument(f"--set: {too_small[0]} must be at least 1.")
    _choose("split", [plan.split], ["val", "test"])
    return plan


def cells(plan: Plan, experiments: Sequence[str], settings: Sequence[str], inputs: Sequence[str]) -> Iterator[Cell]:
    """Ablations and other encoders run on truncated input, as in the paper; the shipped methods on whole papers."""
    _choose("experiment", experiments, list(EXPERIMENTS))
    _choose("setting", settings, SETTINGS)
    _choose("input", inputs, INPUTS)
    for setting in settings:
        for experiment in experiments:
            if experiment in ("unsupervised", "supervised"):
                yield from (Cell(setting, input, system) for input in inputs for system in EXPERIMENTS[experiment])
            elif setting == settings[0] and experiment == "encoders":
                yield from (
                    Cell(setting, INPUTS[0], f"mus-paper with {model}") for model in (plan.encoder, *plan.encoders)
                )
            elif setting == settings[0]:
                yield from (
                    Cell(setting, INPUTS[experiment == "shipped"], system) for system in EXPERIMENTS[experiment]
                )


def _choose(kind: str, given: Sequence[str], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            raise InvalidArgument(f"There is no {kind} {name!r}. Choose from: {', '.join(known)}.")
