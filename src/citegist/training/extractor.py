"""Training a network that scores sentences: oracle labels, the link-prediction loss, the best by ROUGE-L."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from torch import Tensor, nn

from citegist.encoding.download import name_of
from citegist.encoding.encoder import Array
from citegist.encoding.transformer import Transformer, to_onnx
from citegist.progress import Progress
from citegist.summarize import gss
from citegist.summarize.document import Document, describing_texts
from citegist.summarize.selection import Budget, Ranking, select
from citegist.training.corpus import Example, cached_encoder
from citegist.training.encoder import pairs_in_order
from citegist.training.gss import Architecture, Gss, link_loss
from citegist.training.loop import Schedule, fit
from citegist.training.oracle import greedy_oracle
from citegist.training.rouge import rouge
from citegist.training.vectors import Frozen, Negatives, Texts, mean_vectors
from citegist.weights import Weights, as_array


@dataclass(frozen=True, slots=True)
class Task:
    """`words` is the oracle's and the validation's budget. Only the first `abstract_tokens` make labels."""

    window: gss.Window = gss.Window(opening=32, closing=14)  # noqa: RUF009
    words: int = 120
    abstract_tokens: int = 150
    link_weight: float = 1.0
    negatives: int = 5
    end_to_end: bool = False


class Extractor(nn.Module):
    """A network with its encoder. Any network that takes GSS's inputs by name and gives logits first will do."""

    def __init__(
        self, make: Callable[[int], nn.Module], model: str, examples: Sequence[Example], task: Task, references: int
    ) -> None:
        super().__init__()
        self.encoder = Transformer(model) if task.end_to_end else Frozen(cached_encoder(model))
        self.network = make(self.encoder.embed([""]).shape[1])
        self.task, self.references = task, references
        self._examples, self._negatives = examples, Negatives(examples)
        self._labels = cache(self._oracle)

    def forward(self, numbers: list[int], draw: random.Random) -> Tensor:
        examples = [self._examples[number] for number in numbers]
        batch = self.batch([example.document for example in examples], draw)
        logits = self.network(**batch)[0]
        labels = nn.utils.rnn.pad_sequence([self._labels(number) for number in numbers], batch_first=True).to(logits)
        mask = batch["is_sentence"]
        loss = nn.functional.binary_cross_entropy_with_logits(logits, labels, mask, reduction="sum") / mask.sum()
        if self.task.link_weight and (links := self._links(examples, batch, draw)):
            loss = loss + self.task.link_weight * link_loss(*links).mean()
        return loss

    def batch(self, documents: Sequence[Document], draw: random.Random | None = None) -> dict[str, Tensor]:
        """The serving code pads row numbers in place of vectors, and the rows are then looked up with gradients."""
        table: dict[Texts, int] = {("",): 0}

        def rows(groups: Sequence[Texts]) -> Array:
            return np.array([table.setdefault(group, len(table)) for group in groups], np.float32).reshape(-1, 1)

        inputs = []
        for document in documents:
            places = self.task.window.places(document)
            sentences = rows([(document.texts[at],) for at in places])
            headings = rows([(text,) for text in gss.heading_texts(document, places)])
            cited = rows([describing_texts(work) for work in document.neighbours])
            inputs.append(gss.Inputs(sentences, headings, gss.positions(document)[places], cited))
        sampled = [gss.sample_references(len(paper.cited), self.references, draw) for paper in inputs]
        vectors = mean_vectors(self.encoder, list(table))
        batch = {
            name: torch.from_numpy(a).to(vectors.device) for name, a in gss.network_inputs(inputs, sampled).items()
        }
        batch |= {name: vectors[batch[name][..., 0].long()] for name in ("sentences", "headings", "cited")}
        if word_inputs := getattr(self.network, "word_inputs", None):
            batch |= word_inputs([[d.texts[at] for at in self.task.window.places(d)] for d in documents])
        return batch

    @torch.no_grad()
    def rank(self, document: Document) -> Ranking:
        logits = self.network(**self.batch([document]))[0][0]
        return gss.ranking(document, self.task.window.places(document), logits.cpu().numpy())

    @torch.no_grad()
    def link_accuracies(self, example: Example, draws: Sequence[random.Random]) -> list[float]:
        batch = self.batch([example.document])
        links = filter(None, (self._links([example], batch, draw) for draw in draws))
        return [100 * float(pairs_in_order(*pair)[0]) for pair in links]

    def _links(
        self, examples: Sequence[Example], batch: dict[str, Tensor], draw: random.Random
    ) -> tuple[Tensor, Tensor] | None:
        """Section 5.4. The edge to be predicted is hidden from the graph encoder."""
        known, rows, groups = batch["is_cited"].clone(), list[int](), list[Texts]()
        for row, example in enumerate(examples):
            cited, others = example.document.neighbours, self._negatives.draw(example, self.task.negatives, draw)
            if cited and len(others) == self.task.negatives:
                known[row, hidden := draw.randrange(len(cited))] = 0
                rows.append(row)
                groups += map(describing_texts, (cited[hidden], *others))
        if not (rows and isinstance(self.network, Gss)):
            return None
        candidates = mean_vectors(self.encoder, groups).view(len(rows), self.task.negatives + 1, -1)
        given = (batch["sentences"], batch["is_sentence"], batch["cited"], known)
        sentences, is_sentence, references, is_known = (values[rows] for values in given)
        return self.network.link_vectors(sentences, is_sentence, references, is_known, candidates)

    def _oracle(self, number: int) -> Tensor:
        document, abstract = self._examples[number].document, self._examples[number].abstract
        texts = [document.texts[at] for at in self.task.window.places(document)]
        target = " ".join(" ".join(abstract).split()[: self.task.abstract_tokens])
        labels = torch.zeros(len(texts))
        labels[greedy_oracle(texts, [target], self.task.words)] = 1
        return labels


def train_extractor(
    make: Callable[[int], nn.Module],
    references: int,
    model: str,
    splits: tuple[Sequence[Example], Sequence[Example]],
    task: Task,
    schedule: Schedule,
    checkpoint: Path,
    progress: Progress,
) -> Extractor | None:
    """None in every process of a run but the main one."""
    train, val = splits
    torch.manual_seed(schedule.seed)
    extractor = Extractor(make, model, train, task, references)

    def rouge_l(example: Example) -> float:
        chosen = select(example.document, extractor.rank(example.document), Budget(task.words))
        return rouge(example.abstract, [example.document.texts[at] for at in sorted(chosen)])[2]

    shape = repr(extractor.network), references
    run = repr((name_of(model), shape, task, schedule.for_resuming(), [example.id for example in train]))
    is_main = fit(extractor, len(train), lambda: fmean(map(rouge_l, val)), schedule, checkpoint, run, progress)
    return extractor if is_main else None


def train_gss(
    model: str,
    splits: tuple[Sequence[Example], Sequence[Example]],
    architecture: Architecture,
    task: Task,
    schedule: Schedule,
    output: Path,
    progress: Progress,
) -> Extractor | None:
    """Writes the weights to `output`. An encoder trained with them goes to a folder beside it."""
    make, checkpoint = partial(Gss, architecture=architecture), output.with_suffix(".checkpoint.pt")
    extractor = train_extractor(make, architecture.references, model, splits, task, schedule, checkpoint, progress)
    if extractor is None:
        return None
    extractor.cpu()
    if isinstance(extractor.encoder, Transformer):
        extractor.encoder.export(tuned_encoder_folder(output))
        model = str(tuned_encoder_folder(output))
    with torch.no_grad():
        example = extractor.batch([splits[1][0].document])
    order = ("sentences", "headings", "positions", "cited", "is_sentence", "is_cited", "is_sampled")
    axes = {name: {1: "cited" if "cited" in name or name == "is_sampled" else "sentences"} for name in order}
    axes |= {"logits": {1: "sentences"}, "attention": {1: "sentences", 2: "cited"}}
    graph = to_onnx(extractor.network, {name: example[name] for name in order}, ["logits", "attention"], axes)
    settings = gss.settings_of(task.window, architecture.references)
    Weights("gss", gss.VERSION, {"network": as_array(graph)}, settings, name_of(model)).save(output)
    return extractor


def tuned_encoder_folder(output: Path) -> Path:
    return output.with_name(f"{output.stem}-encoder")
