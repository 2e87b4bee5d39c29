import pytest
from support import paper, write_jsonl

from citegist.paper import Citation, Paper, Section

needs_citation = pytest.importorskip("citegist.training.needs_citation")


def test_labels_come_from_markers_and_doubtful_sentences_have_none():
    sentences = ("Priors help (Lee, 2019).", "Lee (2019) agrees.", "We agree.", "Priors help.3")
    linked = Citation(section=0, sentence=3, start=12, end=13)
    labels = needs_citation.labels_of(Paper(sections=(Section(sentences=sentences),), citations=(linked,)))
    assert labels.tolist() == [1, needs_citation.LEFT_OUT, 0, needs_citation.LEFT_OUT]


def test_trained_weights_flag_what_their_corpus_cites(cli, tmp_path):
    cited, uncited = "The green frogs sing in the old pond", "Previous studies have shown that this is so"

    def made(number, split):
        pair = [f"{cited} (Lee, 2019).", f"{uncited}."][:: 1 if number % 2 else -1]
        return paper(f"p{number}", f"Paper {number}", *pair * 20, split=split)

    corpus = write_jsonl(tmp_path / "papers.jsonl", [made(n, "train" if n < 10 else "val") for n in range(12)])
    assert cli("train", "checker", corpus, "-o", tmp_path / "own.npz").status == 0
    (tmp_path / "a.md").write_text(f"# Introduction\n\n{uncited}. {cited}.\n")
    rows = cli("check", tmp_path / "a.md", "--weights", tmp_path / "own.npz", "--json").rows
    assert [row["text"] for row in rows] == [f"{cited}."]
