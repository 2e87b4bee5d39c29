"""What the checker sees must be the same whether or not a marker was ever there."""

import numpy as np
import pytest

from citegist.check.bare import Citing, bare, citing
from citegist.check.features import describe, network_inputs
from citegist.paper import Section

PLAIN = "Priors help with small samples, and are widely used."
CITED = [
    "Priors help with small samples, and are widely used (Lee, 2019).",
    "Priors help with small samples, and are widely used(Lee et al., 2019; Kim and Bo 2020a) .",
    "Priors help with small samples (Lee, 2019), and are widely used (e.g., Kim, 2020).",
    "Priors help with small samples, and are widely used (WHO, 2019).",
    "Priors help with small samples [3], and are widely used [4-6], [9].",
    "Priors [12] help with small samples, and are widely used, e.g., [4].",
    "Priors help with small samples, (Lee, 2019), and are widely used, cf. (Kim, 2020).",
    "Priors help with small samples, and are widely used (reviewed at length by Lee, 2019).",
    "Priors help with small samples, and are widely used (for a survey of methods, see Lee et al. (2019)).",
]


def seen(*sentences):
    text = describe([Section(heading="Introduction", sentences=sentences)], [citing(each) for each in sentences])
    return text.is_eligible, network_inputs(text.sentences[1:2])


@pytest.mark.parametrize("others", ["", " (Kim, 2020)", ", as Kim (2020) says"])
@pytest.mark.parametrize("cited", CITED)
def test_a_removed_marker_leaves_no_trace_in_its_sentence(cited, others):
    assert citing(cited) != Citing.NOTHING
    assert bare(cited) == PLAIN
    before, after = f"Samples are often small in this field{others}.", f"Priors are used in all models{others}."
    np.testing.assert_equal(seen(before, cited, after), seen(before, PLAIN, after))


def test_other_sentences_citations_are_seen():
    plain, cited = (seen(f"Priors are common{marker}.", PLAIN)[1] for marker in ("", " (Kim, 2020)"))
    assert (plain["words"] == cited["words"]).all()
    assert (plain["usage"] != cited["usage"]).any() and (plain["setting"] != cited["setting"]).any()


def test_what_goes_with_a_marker_also_goes_from_sentences_that_had_none():
    assert bare("Priors (flat ones) help , e.g. here ; always .") == "Priors help, here, always."


@pytest.mark.parametrize(
    "sentence",
    [
        "Lee et al. (2019) show that priors help.",
        "Priors help (Kim, 2020), as Lee (2019) shows.",
        "(Lee, 2019) show that priors help.",
        "We use the prior described in (Lee, 2019).",
        "Unlike [3], we use a prior.",
        "We use the prior of Lee et al.",
        "2019; Kim, 2020).",
        "The code is at https://example.org/priors.",
    ],
)
def test_a_source_that_cannot_be_taken_out_is_left_out(sentence):
    assert citing(sentence) == Citing.OTHERWISE


@pytest.mark.parametrize("sentence", [PLAIN, "Samples were taken from 2001 to 2013.", "We draw x ∈ [1, 5] (Figure 2)."])
def test_years_and_intervals_cite_nothing(sentence):
    assert citing(sentence) == Citing.NOTHING
