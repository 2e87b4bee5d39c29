"""Each system of the summarization experiments, trained where it needs to be."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from torch import nn

from citegist.encoding.encoder import DEFAULT_ENCODER
from citegist.evaluation.plan import Cell, Plan
from citegist.progress import Progress
from citegist.store.codec import digest
from citegist.summarize import mus
from citegist.summarize.document import Document
from citegist.summarize.gss import Window
from citegist.summarize.selection import Budget, Ranking, select
from citegist.summarize.summary import Request
from citegist.training.baselines import BertSumExt, Hsg
from citegist.training.corpus import Corpus, Example, cached_encoder, examples_of
from citegist.training.encoder import LinkTask, train_encoder
from citegist.training.extractor import Task, train_extractor
from citegist.training.gss import Architecture, Gss
from citegist.training.loop import Schedule
from citegist.training.oracle import greedy_oracle

_LINK_REPEATS = 10


@dataclass(frozen=True, slots=True)
class System:
    """`link_accuracy` gives a paper's accuracy in each repeat of the link-prediction task."""

    summarize: Callable[[Example], list[str]]
    link_accuracy: Callable[[Example], list[float]] = lambda _: []


class Workshop:
    """Makes the systems for one setting of a corpus. Checkpoints go under `folder`, so that a run can be resumed."""

    def __init__(self, corpus: Corpus, plan: Plan, folder: Path, device: str | None, progress: Progress) -> None:
        self._plan, self._device, self._progress = plan, device, progress
        self._folder = folder / corpus.setting
        self.examples = cache(lambda split: examples_of([corpus], split, 1))
        self._encoder = cache(cached_encoder)
        self._finetuned = cache(self._finetune)

    def system(self, cell: Cell) -> System:
        plan, (name, _, without) = self._plan, cell.system.partition(" w/o ")
        tokens = plan.tokens if cell.input == "truncated" else 0

        def cut(document: Document) -> Document:
            return document.first_tokens(tokens) if tokens else document

        if name == "oracle":
            return System(lambda example: _oracle(cut(example.document).texts, example.abstract, plan.words))
        if name in ("gss", "bertsumext", "hsg"):
            return self._trained(name, without, tokens)
        if name.startswith("mus-paper"):
            model = name.partition(" with ")[2] or (plan.encoder if without == "finetune" else self._finetuned())
            settings = _ablated(replace(mus.AS_PRINTED, lambdas=plan.lambdas, mus=plan.mus, tokens=tokens), without)
            return self._selecting(lambda document: mus.rank(document, self._encoder(model), settings))
        request = Request(Budget(plan.words), name.removeprefix("shipped "))
        encoder = self._encoder(DEFAULT_ENCODER if name.startswith("shipped") else plan.encoder)
        if without == "graph":
            return self._selecting(
                lambda document: request.rank(replace(document, neighbours=(), citances=()), encoder)
            )
        return self._selecting(lambda document: request.rank(cut(document), encoder))

    def _selecting(self, rank: Callable[[Document], Ranking]) -> System:
        def summarize(example: Example) -> list[str]:
            document = example.document
            return [document.texts[at] for at in sorted(select(document, rank(document), Budget(self._plan.words)))]

        return System(summarize)

    def _finetune(self) -> str:
        plan = self._plan
        if plan.finetune == "none":
            return plan.encoder
        task = LinkTask(plan.negatives, tokens=plan.tokens, light=plan.finetune == "light")
        schedule = Schedule(plan.finetune_epochs, plan.finetune_batch_size, seed=plan.seed, device=self._device)
        folder = self._folder / f"encoder-{digest(repr((plan.encoder, task, schedule.for_resuming())).encode())[:8]}"
        train_encoder(
            plan.encoder, self.examples("train"), self.examples("val"), task, schedule, folder, self._progress
        )
        return str(folder)

    def _trained(self, name: str, without: str, tokens: int) -> System:
        plan = self._plan
        architecture = Architecture(
            plan.hidden,
            layers=int(without != "encoder"),
            hops=0 if without == "gated" else plan.hops,
            references=0 if without == "fusion" else plan.references,
        )
        networks: dict[str, Callable[[int], nn.Module]] = {
            "gss": partial(Gss, architecture=architecture),
            "bertsumext": BertSumExt,
            "hsg": Hsg,
        }
        task = Task(
            Window(tokens=tokens) if tokens else Task().window,
            words=plan.words,
            abstract_tokens=plan.abstract_tokens,
            link_weight=float(name == "gss" and without != "multi"),
            negatives=plan.negatives,
            end_to_end=plan.end_to_end,
        )
        schedule = Schedule(plan.epochs, plan.batch_size, seed=plan.seed, device=self._device)
        checkpoint = self._folder / f"{name}-{without or 'full'}-{tokens}.pt"
        splits = self.examples("train"), self.examples("val")
        extractor = train_extractor(
            networks[name], architecture.references, plan.encoder, splits, task, schedule, checkpoint, self._progress
        )
        if extractor is None:
            raise SystemExit(0)

        def link_accuracy(example: Example) -> list[float]:
            draws = (random.Random(f"{repeat} {example.id}") for repeat in range(_LINK_REPEATS))
            return extractor.link_accuracies(example, list(draws)) if name == "gss" else []

        return replace(self._selecting(extractor.rank), link_accuracy=link_accuracy)


def _oracle(texts: list[str], abstract: tuple[str, ...], words: int) -> list[str]:
    return [texts[at] for at in greedy_oracle(texts, abstract, words)]


def _ablated(settings: mus.Settings, without: str) -> mus.Settings:
    if without == "position":
        return replace(settings, lambdas=(1.0, 1.0))
    sentence, section, document = settings.mus
    return replace(
        settings,
        mus=(sentence * (without != "sentence"), section * (without != "section"), document * (without != "document")),
    )
