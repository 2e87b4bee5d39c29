from dataclasses import replace
from math import log

import numpy as np
import pytest
import torch

from citegist.progress import silent
from citegist.summarize import gss
from citegist.training.corpus import Corpus, cached_encoder
from citegist.training.extractor import Task, train_gss
from citegist.training.gss import Architecture, GatedSentenceEncoder, link_loss
from citegist.training.loop import Schedule
from citegist.weights import load_weights

SMALL = Architecture(hidden=16, dropout=0.1)


@pytest.fixture(scope="module")
def splits(corpus_file):
    corpus = Corpus(corpus_file, silent)
    yield list(corpus.examples("train")), list(corpus.examples("val"))
    corpus.database.close()


def train(model, splits, file, epochs):
    return train_gss(str(model), splits, SMALL, Task(words=16), Schedule(epochs, 8, 0.02), file, silent)


def test_the_stock_gru_computes_equation_11():
    torch.manual_seed(0)
    encoder, sentences, gates = GatedSentenceEncoder(SMALL), torch.randn(1, 5, 16), torch.rand(1, 5, 16)
    state, expected = torch.zeros(16), []
    for sentence, gate in zip(sentences[0], gates[0], strict=True):
        given, kept = encoder.from_sentence(sentence), encoder.from_state(state)
        candidate = torch.tanh(given[16:] + torch.sigmoid(given[:16] + kept[:16]) * kept[16:])
        state = gate * candidate + (1 - gate) * state
        expected.append(state)
    assert torch.allclose(encoder.read(sentences, gates)[0], torch.stack(expected), atol=1e-5)


def test_equation_1_by_hand():
    paper, candidates = torch.tensor([[1.0, 0]]), torch.tensor([[[0.6, 0.8], [0, 1.0], [-0.6, 0.8]]])
    assert float(link_loss(paper, candidates)) == pytest.approx(-log(0.8) - (log(0.5) + log(0.8)) / 2)


def test_it_learns_and_the_served_model_agrees(tiny_bert, splits, tmp_path):
    extractor = train(tiny_bert, splits, tmp_path / "gss.npz", 5)
    weights, encoder = load_weights("gss", gss.VERSION, tmp_path / "gss.npz"), cached_encoder(str(tiny_bert))
    document, many = splits[1][0].document, tuple(work for example in splits[1] for work in example.document.neighbours)
    for neighbours in ((), many[:1], many):
        for variant in (replace(document, neighbours=neighbours), replace(document, neighbours=neighbours).only([5])):
            assert gss.rank(variant, encoder, weights).scores == pytest.approx(extractor.rank(variant).scores, abs=1e-3)
    scores = gss.rank(replace(document, neighbours=many[:1]), encoder, weights).scores
    assert document.texts[int(np.argmax(scores))].startswith("We show")


def test_padding_changes_no_score(tiny_bert, splits, tmp_path):
    extractor = train(tiny_bert, splits, tmp_path / "gss.npz", 1)
    long = splits[1][0].document
    short = replace(long.only(range(4)), neighbours=long.neighbours[:2])
    with torch.no_grad():
        together = extractor.network(**extractor.batch([short, long])).logits[0, :4]
    assert together.numpy() == pytest.approx(extractor.rank(short).scores, abs=1e-3)


def test_a_resumed_run_ends_as_an_unbroken_one(tiny_bert, splits, tmp_path):
    unbroken = train(tiny_bert, splits, tmp_path / "a.npz", 2).state_dict()
    train(tiny_bert, splits, tmp_path / "b.npz", 1)
    resumed = train(tiny_bert, splits, tmp_path / "b.npz", 2).state_dict()
    last = [torch.load(tmp_path / f"{name}.checkpoint.pt")["weights"] for name in "ab"]
    assert all(
        torch.equal(unbroken[name], resumed[name]) and torch.equal(last[0][name], last[1][name]) for name in unbroken
    )


def test_a_held_out_paper_sees_no_abstract_of_its_split(splits):
    held_out = {example.id for example in splits[1]}
    seen = [work for example in splits[1] for work in example.document.neighbours]
    assert {bool(work.abstract) for work in seen if work.id in held_out} == {False}
    assert {bool(work.abstract) for work in seen if work.id not in held_out} == {True}
    assert not held_out & {citance.quote.source for example in splits[0] for citance in example.document.citances}
