import pytest

from citegist.drafts.parsing import parse
from citegist.drafts.passages import cited_keys, front_of, passage_at
from citegist.drafts.project import load_project


@pytest.mark.parametrize(
    ("source", "passage"),
    [
        (
            "One.\n\nB \\cite{x} uses \\emph{priors}~\\cite{a,|} well.\n\nC.",
            "One.\n\nB [1] uses priors [CITE] well.\n\nC.",
        ),
        ("A note [cite] here| and more.", "A note [1] here [CITE] and more."),
        ("The end.\n\n|", "The end. [CITE]"),
        ("|", "[CITE]"),
    ],
)
def test_passage_at(source, passage):
    assert passage_at(parse(source.replace("|", ""), "latex"), source.index("|")) == passage


def test_front_and_keys_come_from_all_files(tmp_path):
    (tmp_path / "short.tex").write_text(r"We cool \cite{b} towns.")
    main = tmp_path / "main.tex"
    main.write_text(r"\title{Heat}\begin{abstract}\input{short}\end{abstract} So \cite{a,a}\nocite{*}.")
    project = load_project(main)
    assert front_of(project) == ("Heat", "We cool [1] towns.")
    assert cited_keys(project) == ["a", "b"]
