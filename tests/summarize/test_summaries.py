from dataclasses import replace

import pytest
from corpus_maker import made_up_papers
from support import paper

from citegist import Paper, Section
from citegist.summarize.coherence import is_signpost, needs_previous, reports_others
from citegist.summarize.summary import METHODS


@pytest.mark.parametrize("method", METHODS)
def test_every_method_gives_the_papers_own_sentences_in_order(example_library, method):
    whole = example_library.get("okafor2018trees")
    summary = example_library.summarize("okafor2018trees", words=80, method=method, explain=True)
    places = [(sentence.section, sentence.sentence) for sentence in summary.sentences]
    assert places == sorted(set(places))
    assert [whole.sections[section].sentences[at] for section, at in places] == [s.text for s in summary.sentences]
    assert 50 < len(summary.text.split()) <= 80
    assert (
        example_library.summarize(replace(whole, abstract=("Gargoyles.",)), words=80, method=method, explain=True)
        == summary
    )


@pytest.mark.parametrize("method", ["gist", "gss", "mus"])
def test_a_draft_is_explained_by_its_bibliography(library, examples, method):
    summary = library.summarize(examples / "draft" / "draft.tex", method=method, explain=True)
    assert any(sentence.reasons for sentence in summary.sentences)
    assert any(sentence.weighed_in for sentence in summary.sentences)


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("However, the roofs did not.", True),
        ("This suggests that shade matters.", True),
        ("Taken together, these results favour elms.", True),
        ("The roofs, however, did not.", True),
        ("They need water.", True),
        ("It uses two sensors.", True),
        ("We also measured the wind.", True),
        ("In this paper, we count trees.", False),
        ("This study counts trees.", False),
        ("It is known that trees cool.", False),
        ("In contrast to roofs, trees cool at night.", False),
        ("Plants such as elms cool the air.", False),
        ("Second-order effects are small.", False),
    ],
)
def test_sentences_that_lean_on_the_one_before(sentence, leans):
    assert needs_previous(sentence) is leans


def test_signposts_and_others_work():
    assert all(
        map(is_signpost, ["Section 3 describes the sensors.", "The paper is organized as follows.", "See Fig. 2."])
    )
    assert not any(map(is_signpost, ["Trees cool the air (Figure 2).", "We table a motion.", "The algorithm is fast."]))
    assert [reports_others(text) for text in ("Lee et al. (2019) count trees.", "Trees cool (Lee, 2019).")] == [
        True,
        False,
    ]


def test_the_default_leaves_no_sentence_dangling(example_library):
    for summary in example_library.summarize_all(words=200):
        assert bool(summary.sentences) == summary.has_body
        places = {(sentence.section, sentence.sentence) for sentence in summary.sentences}
        for sentence in summary.sentences:
            assert not is_signpost(sentence.text)
            assert not needs_previous(sentence.text) or (sentence.section, sentence.sentence - 1) in places


def test_a_thesis_is_summarized_by_chapter(library):
    papers = made_up_papers(9)
    sections = [
        Section(
            heading=f"Chapter {number + 1}",
            level=1,
            sentences=tuple(t for p in papers[number::3] for s in p["sections"] for t in s["sentences"]),
        )
        for number in range(3)
    ]
    thesis = Paper(id="thesis", sections=tuple(sections))
    assert [s.chapter for s in library.summarize(thesis, sentences=4).sentences] == [
        "Chapter 1",
        "Chapter 1",
        "Chapter 2",
        "Chapter 3",
    ]
    assert len(library.summarize(thesis, words=120).text.split()) <= 120


def test_other_languages_get_a_warning(library, add_papers, caplog):
    german = [f"Die Bäume der Straße {n} kühlen nachts die Luft um etwa zwei Grad." for n in range(6)]
    add_papers(paper("de", "Bäume", *german), made_up_papers(1)[0])
    library.summarize("p0")
    assert caplog.text == ""
    assert library.summarize("de").sentences
    assert "English" in caplog.text


def test_the_digest_keeps_titles_as_text(cli, add_papers):
    add_papers(
        paper("a", "<b>Trees</b> & *roofs*", "Street trees lowered the air temperature by two degrees at night.")
    )
    assert cli("summarize", "--all").out.splitlines() == [
        *("# A digest of 1 paper", ""),
        *(r"## \<b\>Trees\</b\> \& \*roofs\*", "", "*Lee 2020 · a*", ""),
        *("- Street trees lowered the air temperature by two degrees at night.", ""),
    ]


def test_summaries_from_the_pool_equal_single_ones(library, corpus_file):
    library.add(corpus_file)
    assert list(library.summarize_all(sentences=2)) == [
        library.summarize(found, sentences=2) for found in library.papers()
    ]
