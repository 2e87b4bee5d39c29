import lightgbm
import numpy as np
import pytest
from support import write_jsonl

from citegist.contexts.passage import Passage
from citegist.contexts.selected import select
from citegist.encoding.opening import EncoderChoice
from citegist.encoding.transformer import Transformer
from citegist.encoding.trees import Trees
from citegist.training.boosting import to_onnx
from citegist.training.oracle import greedy_oracle
from citegist.weights import load_weights

TEXTS = ["We show that trees change sleep.", "The sensor " * 100]


def vectors(model):
    with EncoderChoice(str(model)).opened() as encoder:
        return encoder.encode(TEXTS)


def test_a_bert_folder_with_only_a_vocabulary_serves(cli, tiny_bert, corpus_file):
    served, original = vectors(tiny_bert), Transformer(str(tiny_bert)).eval().embed(TEXTS).detach().numpy()
    assert served.shape == (2, 24)
    assert (served * original).sum(axis=1) == pytest.approx(1, abs=0.01)
    cli("add", corpus_file)
    assert cli("summarize", "p9", "--method", "mus", "--encoder", tiny_bert, "--json").rows[0]["sentences"]
    refused = cli("summarize", "p9", "--method", "gss", "--encoder", tiny_bert)
    assert (refused.status, "citegist train gss" in refused.err) == (1, True)


@pytest.mark.parametrize("mode", [["--light"], ["--sentences", 2]], ids=["light", "full"])
def test_train_encoder_moves_the_vectors(cli, tiny_bert, corpus_file, tmp_path, mode):
    options = ["--encoder", tiny_bert, "--epochs", 1, "--learning-rate", 0.02, "-o", tmp_path / "tuned", *mode]
    assert cli("train", "encoder", corpus_file, *options).status == 0
    assert (vectors(tmp_path / "tuned") * vectors(tiny_bert)).sum(axis=1).min() < 0.98


def test_gss_trains_end_to_end_on_the_users_own_library(cli, tiny_bert, corpus_file, tmp_path):
    cli("add", corpus_file)
    options = ["--encoder", tiny_bert, "--end-to-end", "--epochs", 1, "--steps", 2, "--hidden", 8]
    usage = cli("train", "gss", "-o", tmp_path / "gss.npz", *options).out.partition("with: ")[2].split()
    assert "--encoder" in usage
    assert len(cli(*usage, "p9", "--sentences", 2, "--json").rows[0]["sentences"]) == 2


def test_a_trained_gist_finds_the_claim(cli, corpus_file, tmp_path):
    assert cli("train", "gist", corpus_file, "-o", tmp_path / "gist.npz").status == 0
    cli("add", corpus_file)
    [summary] = cli("summarize", "p59", "--weights", tmp_path / "gist.npz", "--sentences", 1, "--json").rows
    assert summary["sentences"][0]["text"].startswith("We show")
    refused = cli("suggest", "trees", "--weights", tmp_path / "gist.npz")
    assert (refused.status, "citegist train ranker" in refused.err) == (1, True)


def test_a_trained_ranker_finds_the_paper(cli, corpus_file, tmp_path):
    cli("add", corpus_file)
    assert cli("train", "ranker", "-o", tmp_path / "ranker.npz", "--queries", 700).status == 0
    title = cli("show", "p30", "--json").rows[0]["title"]
    text = "It is known that {1} alter {3} [CITE].".format(*title.split())
    assert cli("suggest", text, "--weights", tmp_path / "ranker.npz", "--json").rows[0]["suggestions"][0]["id"] == "p30"


def test_static_vectors_and_contexts_train(cli, tiny_bert, corpus_file, tmp_path):
    assert cli("train", "static", corpus_file, "--encoder", tiny_bert, "-o", tmp_path / "static.npz").status == 0
    assert np.load(tmp_path / "static.npz")["table"].shape == (33, 24)
    tokens = ["Trees", "cool", "(Lee, 2019).", "We", "count", "roofs."]
    row = {
        "paragraph": tokens,
        "target_citation_location": 2,
        "citation_locations": [2],
        "annotations": [[1, 1, 1, 0, 0, 0]],
    }
    file = write_jsonl(tmp_path / "finecite.jsonl", [row] * 200)
    assert cli("train", "context", file, "-o", tmp_path / "context.npz").status == 0
    [pieces] = select(
        [Passage.of("Ponds cool [CITE]. We count parks.")], load_weights("context", 1, tmp_path / "context.npz")
    )
    assert [round(piece.weight) for piece in pieces] == [1, 0]


def test_too_small_a_library_is_explained(cli, add_papers, tmp_path):
    add_papers({"id": "a", "title": "Trees"})
    for model in ("gss", "gist", "ranker"):
        outcome = cli("train", model, "-o", tmp_path / "weights.npz")
        assert (outcome.status, outcome.err[:6]) == (2, "error:")


def test_served_trees_match_lightgbm_with_missing_values():
    generator = np.random.default_rng(0)
    rows = generator.normal(size=(500, 3)).astype(np.float32)
    labels = rows.sum(axis=1)
    rows[:100, 0] = np.nan
    booster = lightgbm.train({"verbosity": -1}, lightgbm.Dataset(rows, labels), 20)
    rows[::3, 1] = np.nan
    assert Trees(to_onnx(booster))(rows) == pytest.approx(booster.predict(rows), abs=1e-4)


def test_the_oracle_covers_the_abstract_and_stops():
    sentences = [
        "Trees cool streets.",
        "Trees cool streets a lot.",
        "Nothing else matters here.",
        "Roofs reflect light.",
    ]
    assert greedy_oracle(sentences, ["Trees cool streets.", "Roofs reflect light."], 50) == [0, 3]
    assert greedy_oracle(sentences, ["Trees cool streets.", "Roofs reflect light."], 4) == [0]
