import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citegist.text.tex import tex_to_text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"M\"uller, M{\"u}ller, M\"{u}ller, M{\"{u}}ller", "Müller, Müller, Müller, Müller"),
        (r"Mart\'{\i}n, Garc\'\i a, \v Simon, Fran\c{c}ois, Erd\H{o}s", "Martín, García, Šimon, François, Erdős"),
        (r"{\L}ukasz Stra\ss e, {\AA}se, Nguy\~{\^e}n", "Łukasz Straße, Åse, Nguyễn"),
        (r"{BERT}: \emph{deep} {\bf nets} \textsc{too}", "BERT: deep nets too"),
        (r"``a'' 1--2 b---c d~e", "“a” 1–2 b—c d e"),
        (r"R\&D, 50\% or 60%, a\_b, \#1", "R&D, 50% or 60%, a_b, #1"),
        (r"$\alpha$-helix, $10^{-5}$, CO$_2$, $90^\circ$, $\frac{a+b}{2}$", "α-helix, 10⁻⁵, CO2, 90°, (a+b)/2"),
        ("from $5 to $10, about ~3", "from $5 to $10, about ~3"),
        (r"\url{http://a.org/~b_c--d} \href{http://a.org}{here}", "http://a.org/~b_c--d here"),
        (r"\LaTeX{} and \unheard{words}\cite[p. 2]{lee}", "LaTeX and words"),
        ("  two\n lines ", "two lines"),
    ],
)
def test_markup_becomes_text(source, text):
    assert tex_to_text(source) == text


@given(
    st.lists(st.sampled_from([*"\\{}$^_~'\"`-[]( a1%", r"\frac", r"\url", r"\c", r"\verb"]), max_size=30).map("".join)
)
def test_any_markup_gives_one_line(source):
    text = tex_to_text(source)
    assert text == " ".join(text.split())


@pytest.mark.parametrize("piece", ["{", r"\'{", "$a ", r"\(", r"\cite["])
def test_unclosed_markup_is_quick(piece):
    start = time.process_time()
    tex_to_text(piece * 2000)
    assert time.process_time() - start < 2
