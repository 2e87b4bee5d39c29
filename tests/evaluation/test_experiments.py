import json
from math import log2

import pytest
from corpus_maker import write_ssn
from rouge_score.rouge_scorer import RougeScorer
from support import write_jsonl

from citegist.evaluation.bertscore import BertScore
from citegist.evaluation.plan import make_plan
from citegist.evaluation.statistics import estimate
from citegist.evaluation.suggestions import measures
from citegist.training.rouge import rouge


def rows_of(text):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line.startswith("|")]


def test_measures_by_hand():
    assert measures([7, 1, 8, 2], frozenset({1, 2, 3})) == pytest.approx(
        (1 / 2, 2 / 3, (1 / log2(3) + 1 / log2(5)) / (1 + 1 / log2(3) + 1 / 2), 0)
    )


def test_intervals_resample_whole_groups():
    values = [1.0] * 50 + [-0.5] * 50
    alone, grouped = estimate(values), estimate(values, "a" * 50 + "b" * 50)
    assert (alone.mean, alone.high - alone.low) == pytest.approx((0.25, 2 * 1.96 * 0.075), abs=0.02)
    assert alone.p < 0.01
    assert (grouped.low, grouped.high, grouped.p) == (-0.5, 1, 1)


def test_rouge_is_the_reference_implementations():
    abstract, summary = ["Trees were cooling streets.", "It rained."], ["A tree cools the street.", "It was raining."]
    scores = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True).score(
        "\n".join(abstract), "\n".join(summary)
    )
    assert rouge(abstract, summary) == [100 * score.fmeasure for score in scores.values()]


def test_bertscore_is_full_for_the_same_text_and_falls_with_another(tiny_bert):
    score = BertScore(str(tiny_bert), -1)
    assert score(["trees sleep"], ["trees sleep"]) == pytest.approx(100)
    assert score(["trees sleep"], ["van pole"]) < score(["trees sleep"], ["trees pole"]) < 100


def test_the_paper_preset_is_section_6_3_and_can_be_overridden():
    plan = make_plan("paper", ["hops=2", "lambdas=0.5,1", "end-to-end=false"])
    assert (plan.tokens, plan.negatives, plan.finetune_batch_size, plan.batch_size) == (500, 5, 2, 16)
    assert (plan.mus, plan.abstract_tokens, plan.references) == ((0.4, 0.1, 0.5), 150, 5)
    assert (plan.hops, plan.lambdas, plan.end_to_end) == (2, (0.5, 1), False)


def test_the_recipe_for_ssn(cli, tiny_bert, tmp_path):
    """The command of docs/evaluation.md, with a model and a schedule small enough for a test."""
    small = [f"encoder={tiny_bert}", f"encoders={tiny_bert}", f"bertscore_model={tiny_bert}", "bertscore_layer=1"]
    small += ["epochs=1", "finetune_epochs=1", "hidden=8", "words=16"]
    command = ["eval", "summaries", write_ssn(tmp_path / "SSN"), "--preset", "paper", "--input", "truncated"]
    command += [
        f"--experiment={name}" for name in ("unsupervised", "supervised", "mus-ablations", "gss-ablations", "encoders")
    ]
    command += ["-o", tmp_path / "results", *(f"--set={change}" for change in small)]
    outcome = cli(*command)
    assert outcome.status == 0
    rows = rows_of((tmp_path / "results" / "tables.md").read_text("utf-8"))
    assert [row[0] for row in rows if row[1] == "6"].count("gss") == 2
    assert sum(" w/o " in row[0] and row[1] == "6" for row in rows) == 9
    oracle, lead = (float(next(row for row in rows if row[0] == name)[2].split()[0]) for name in ("oracle", "lead"))
    assert oracle > 85 > 30 > lead
    assert (tmp_path / "results" / "cited-papers.png").read_bytes().startswith(b"\x89PNG")
    again = cli(*command)
    assert (again.out, again.err) == (outcome.out, "")


def test_another_systems_predictions_are_scored(cli, tiny_bert, corpus_file, tmp_path):
    papers = [json.loads(line) for line in corpus_file.read_text().splitlines()]
    file = write_jsonl(tmp_path / "mine.jsonl", [{"id": p["id"], "summary": " ".join(p["abstract"])} for p in papers])
    command = [
        "eval",
        "summaries",
        corpus_file,
        "-o",
        tmp_path / "out",
        f"--set=bertscore_model={tiny_bert}",
        "--predictions",
    ]
    assert rows_of(cli(*command, file).out)[2][:6] == ["file mine", "6", *["100.0 ±0.0"] * 4]
    assert "no summary for 6" in cli(*command, write_jsonl(file, [])).err


def test_suggestions_are_evaluated_on_the_users_library_with_trec_files(cli, corpus_file, tmp_path):
    cli("add", corpus_file)
    outcome = cli(
        "eval", "suggestions", "--method", "bm25", "--context", "sentence", "--context", "window-1", "--trec", tmp_path
    )
    sentence, window = (float(row[1].split()[0]) for row in rows_of(outcome.out)[2:])
    right = {tuple(line.split()[::2]) for line in (tmp_path / "qrels.txt").read_text().splitlines()}
    run = [line.split() for line in (tmp_path / "bm25.sentence.run").read_text().splitlines()]
    assert sum(1 / int(rank) for query, _, id, rank, *_ in run if (query, id) in right) / len(right) == pytest.approx(
        sentence, abs=6e-4
    )
    assert sentence > window + 0.2


@pytest.mark.parametrize("change", ["epochs=0", "batch_size=0"])
def test_a_senseless_value_is_refused(cli, corpus_file, change):
    outcome = cli("eval", "summaries", corpus_file, "--set", change)
    assert (outcome.status, "at least 1" in outcome.err) == (2, True)


def test_athars_table(cli, corpus_file, tmp_path):
    cells = [("x", "We thank the van."), ("oc", "Lee (1999) has a method."), ("p", "It counts gargoyles and spires.")]
    row = "".join(f'<td class="line {label}" title="1:3\t{text}"></td>' for label, text in cells)
    for name in ("html", "cited_text"):
        (tmp_path / name).mkdir()
    (tmp_path / "html" / "X1.html").write_text(
        '<div><div class="dstPaperAuthors">Lee, Ana;</div>'
        f'<table class="srcPaper"><tr><td title="p3\nTitle"></td>{row}</tr></table></div>'
    )
    assert "X1 is neither" in cli("eval", "suggestions", corpus_file, "--athar", tmp_path).err
    (tmp_path / "cited_text" / "X1.txt").write_text("On gar-\ngoyles and spires.\nReferences\nA method.")
    scores = {row[0]: row[1][:5] for row in rows_of(cli("eval", "suggestions", corpus_file, "--athar", tmp_path).out)}
    assert [scores[f"bm25, {name}"] for name in ("annotated-pno", "annotated-p", "annotated-n", "1up")] == [
        "1.000",
        "1.000",
        "0.000",
        "0.000",
    ]
