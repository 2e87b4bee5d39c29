import pytest
from support import paper, write_jsonl

from citegist.paper import Citation, Paper, Section
from citegist.training.labels import LEFT_OUT, labelled, marker_places


def test_labels_come_from_markers_and_doubtful_sentences_have_none():
    sentences = ("Priors help (Lee, 2019).", "Lee (2019) agrees.", "We agree.", "Priors help.3")
    linked = Citation(section=0, sentence=3, start=12, end=13)
    [found] = labelled([Paper(sections=(Section(sentences=sentences),), citations=(linked,))])
    assert found.labels.tolist() == [1, LEFT_OUT, 0, LEFT_OUT]


def test_a_marker_is_placed_after_the_word_that_it_followed():
    assert marker_places("We use Moses (Koehn, 2007), a fast (and free) decoder, (e.g., Lee, 2019; Kim, 2020).") == [
        2,
        6,
    ]


def test_trained_weights_flag_what_their_corpus_cites(cli, tmp_path):
    pytest.importorskip("torch")
    cited, uncited = "The green frogs sing in the old pond", "Previous studies have shown that this is so"

    def made(number, split):
        pair = [f"{cited} (Lee, 2019).", f"{uncited}."][:: 1 if number % 2 else -1]
        return paper(f"p{number}", f"Paper {number}", *pair * 20, split=split)

    corpus = write_jsonl(tmp_path / "papers.jsonl", [made(n, "train" if n < 10 else "val") for n in range(12)])
    assert cli("train", "checker", corpus, "-o", tmp_path / "own.npz", "--epochs", "3").status == 0
    (tmp_path / "a.md").write_text(f"# Introduction\n\n{uncited}. {cited}.\n")
    rows = cli("check", tmp_path / "a.md", "--weights", tmp_path / "own.npz", "--json").rows
    assert [row["text"] for row in rows] == [f"{cited}."]
