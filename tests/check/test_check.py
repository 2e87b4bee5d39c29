import zipfile

import pytest
from support import paper, write_files

from citegist import Finding, Reference
from citegist.errors import InvalidArgument, UnreadableFile

CLAIM = "Previous studies have shown that street trees reduce summer mortality in large cities"
OWN = "We planted our trees in three long rows."
BIB = "@article{lee2020, title={Street trees and summer mortality}, author={Lee, Ana}, year={2020}}\n"
LATEX = "\\documentclass{article}\n\\begin{document}\n%s\n\\bibliography{refs}\n\\end{document}\n"


def located(findings):
    return [(each.kind, each.file, each.line, each.heading, each.text) for each in findings]


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("a.tex", LATEX % f"\\section{{Introduction}}\n{OWN}\n% note\n{CLAIM}.", 6),
        ("a.md", f"# Introduction\r\n\r\n{OWN}\r\n{CLAIM}.\r\n", 4),
        ("a.typ", f"= Introduction\n{OWN} {CLAIM}.\n", 2),
    ],
)
def test_an_uncited_claim_is_found_at_its_line(library, tmp_path, name, source, line):
    draft = write_files(tmp_path, {name: source})
    [finding] = library.check(draft)
    assert isinstance(finding, Finding)
    assert located([finding]) == [("needs-citation", str(draft), line, "Introduction", f"{CLAIM}.")]


@pytest.mark.parametrize(
    "ending", ["~\\cite{lee2020}.", ".\\cite{lee2020}", " (Lee, 2020).", ".\\footnote{See the city's report.}"]
)
def test_a_claim_with_a_source_is_passed_and_the_next_is_not(library, tmp_path, ending):
    source = LATEX % f"\\section{{Introduction}}\n{CLAIM}{ending}\n{CLAIM} too."
    findings = library.check(write_files(tmp_path, {"a.tex": source, "refs.bib": BIB}), threshold=0.2)
    assert [(each.line, each.text) for each in findings] == [(5, f"{CLAIM} too.")]


def test_abstracts_captions_and_thanks_are_not_checked(library, tmp_path):
    parts = ("\\begin{abstract}%s.\\end{abstract}", "\\begin{figure}\\caption{%s.}\\end{figure}")
    body = "".join(part % CLAIM for part in (*parts, "\\section*{Acknowledgements}%s."))
    assert library.check(write_files(tmp_path, {"a.tex": LATEX % body}), threshold=0.01) == []


@pytest.fixture
def thesis(tmp_path):
    main = LATEX % "\\section{Introduction}\nWe follow \\cite{lee2021}.\n\\input{part}"
    files = {"main.tex": main, "part.tex": "% \\cite{old}\nSee \\cite{lee2020,\n kim2019}.", "refs.bib": BIB}
    return write_files(tmp_path / "thesis", files).parent


def test_unknown_keys_in_a_folder_a_zip_and_one_file(library, add_papers, thesis, tmp_path):
    add_papers(paper("kim2019", "Warm nights"))
    findings = library.check(thesis)
    assert located(findings) == [
        ("unknown-key", str(thesis / "main.tex"), 4, "Introduction", "lee2021"),
        ("unknown-key", str(thesis / "part.tex"), 3, "Introduction", "kim2019"),
    ]
    assert findings[0].advice == "Did you mean lee2020?"
    assert "citegist export kim2019" in findings[1].advice
    assert library.check(thesis / "part.tex") == findings[1:]
    with zipfile.ZipFile(tmp_path / "overleaf.zip", "w") as archive:
        for file in thesis.iterdir():
            archive.write(file, file.name)
    assert [(each.file, each.line) for each in library.check(archive.filename)] == [("main.tex", 4), ("part.tex", 3)]


def test_a_missing_bibliography_is_a_warning_and_no_key_is_blamed(cli, thesis):
    (thesis / "refs.bib").unlink()
    outcome = cli("check", thesis)
    assert (outcome.status, outcome.out) == (0, "Nothing found.\n")
    assert "Keys were not checked, because refs.bib is missing." in outcome.err


def test_word_fields_and_typed_markers_count_as_citations(library, tmp_path):
    def run(text):
        return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'

    def mark(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    code = 'ADDIN ZOTERO_ITEM CSL_CITATION {"citationItems": [{"itemData": {"title": "Warm nights"}}]}'
    field = f"{mark('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{mark('separate')}{run('1')}{mark('end')}"
    paragraphs = [run("Introduction"), run(f"{CLAIM}.") + field, run(f"{CLAIM} [2]."), run(f"{CLAIM} too.")]
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = "".join(f"<w:p>{each}</w:p>" for each in paragraphs)
    with zipfile.ZipFile(draft := tmp_path / "a.docx", "w") as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>')
    findings = library.check(draft, threshold=0.1)
    assert located(findings) == [("needs-citation", str(draft), None, "Introduction", f"{CLAIM} too.")]


def test_the_example_draft_gets_its_papers_and_none_that_it_cites(example_library, examples):
    findings = example_library.check(examples / "draft")
    papers = {(each.kind, each.line): each.suggestions[0].id for each in findings}
    assert papers["needs-citation", 42] == "albrecht2017pavements"
    assert papers["needs-citation", 62] == "ito2014shields"
    assert "dlamini2015mortality" in papers.values()
    assert len(set(papers.values())) == len(findings)
    # The draft's .bib has the second under another key.
    assert not {"okafor2018trees", "lindqvist2016mapping", "castellane2011climate"} & set(papers.values())


def test_a_draft_on_another_subject_is_close_to_nothing(example_library, tmp_path):
    draft = write_files(tmp_path, {"a.md": "# Parsing\n\nWe parse German sentences with a grammar of our own."})
    assert example_library.check(draft) == []


def test_the_command_writes_for_programs_and_for_people(cli, add_papers, tmp_path, monkeypatch):
    add_papers(paper("lee2020", "Street trees and summer mortality in large cities"))
    draft = write_files(tmp_path, {"a.md": f"# Introduction\n\n{CLAIM}.\n"})
    [row] = cli("check", draft, "--json").rows
    assert {name: row[name] for name in ("kind", "file", "line", "heading", "text")} == {
        "kind": "needs-citation",
        "file": str(draft),
        "line": 3,
        "heading": "Introduction",
        "text": f"{CLAIM}.",
    }
    assert [each["id"] for each in row["suggestions"]] == ["lee2020"]
    monkeypatch.chdir(tmp_path)
    assert f"\na.md:3  Introduction\n  {CLAIM}.\n" in cli("check", "a.md").out


def test_what_cannot_be_checked_is_named(library, tmp_path):
    write_files(tmp_path, {"a.pdf": "%PDF", "a.docx": "", "empty.md": ""})
    for name, cause in {"a.pdf": "is not a LaTeX", "a.docx": "is empty", "gone.tex": "does not exist"}.items():
        with pytest.raises(UnreadableFile, match=f"{name}: {cause}"):
            library.check(tmp_path / name)
    with pytest.raises(InvalidArgument):
        library.check(tmp_path / "empty.md", threshold=2)
    assert library.check(tmp_path / "empty.md") == []


def test_no_sample_draft_has_an_unknown_key(library, shared_data):
    drafts = [draft for kind in ("latex", "drafts") for draft in (shared_data / "files" / kind).iterdir()]
    assert len(drafts) > 10
    assert [each for draft in drafts for each in library.check(draft) if each.kind == "unknown-key"] == []


def test_ids_that_the_library_made_or_the_user_chose_stand_for_their_papers(example_library, library, add_papers):
    ids = [each.id for each in example_library.papers()]
    assert example_library.identify([Reference(key=id) for id in ids]) == ids
    add_papers(paper("a", "Warm nights"))
    library.edit("a", key="nights")
    asked = [Reference(key="nights"), Reference(key="a"), Reference(key="nights", title="Cold days in the north")]
    assert library.identify(asked) == ["nights", "nights", None]


@pytest.mark.parametrize("gap", [r"\cite{}", "[CITE]", "(REF)", "[citation needed]", "[?]"])
def test_the_author_s_own_gap_is_always_reported(library, add_papers, tmp_path, gap):
    add_papers(paper("rows", "Planting trees in rows"))
    draft = write_files(
        tmp_path, {"a.tex": LATEX % f"{OWN[:-1]} {gap}. We then went home for the night.", "refs.bib": BIB}
    )
    [finding] = [each for each in library.check(draft, threshold=1) if each.kind == "needs-citation"]
    assert (finding.line, finding.suggestions[0].id) == (3, "rows")


def test_a_draft_with_no_title_is_not_suggested_to_itself(library, tmp_path):
    draft = write_files(tmp_path, {"street rows.md": f"{OWN} {CLAIM}.\n"})
    library.add(draft)
    assert [each.id for each in library.papers()] == ["streetrows"]
    assert [each for finding in library.check(draft) for each in finding.suggestions] == []
