"""Typst's inline maths and named symbols as plain text."""

import re

from citegist.text.tex import superscript, tex_to_text

# Names that LaTeX spells another way. The rest, such as the Greek letters, are looked up as LaTeX commands.
_SYMBOLS = {
    "plus.minus": "±",
    "dot": "·",
    "dot.c": "·",
    "dot.op": "·",
    "oo": "∞",
    "infinity": "∞",
    "degree": "°",
    "arrow": "→",
    "arrow.r": "→",
    "arrow.l": "←",
    "lt.eq": "≤",
    "gt.eq": "≥",
    "eq.not": "≠",
    "dots": "…",
    "tilde.op": "∼",
    "prop": "∝",
    "integral": "∫",
    "product": "∏",
    "union": "∪",
    "inter": "∩",
    "dif": "d",
    "RR": "ℝ",
    "NN": "ℕ",
    "ZZ": "ℤ",
    "QQ": "ℚ",
    "CC": "ℂ",
    "sqrt": "√",
    "percent": "%",
    "space": " ",
    "dash.em": "—",
    "dash.en": "–",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    "->": "→",
    "=>": "⇒",
    "...": "…",
}
_STYLED = re.compile(r"\b(?:bold|upright|italic|cal|bb|frak|mono|sans|hat|tilde|bar|overline|op)\(([^()]*)\)")
_TOKEN = re.compile(r'"([^"]*)"|\^(-?\d+|\(-?\d+\))|([a-zA-Z]{2,}(?:\.[a-z]+)*|[<>!]=|[-=]>|\.\.\.)|[\\&#]|_(?=\d)')


def symbol(name: str) -> str:
    return _SYMBOLS.get(name) or tex_to_text("\\" + name.partition(".")[0])


def maths_to_text(formula: str) -> str:
    return " ".join(_TOKEN.sub(_token_text, _STYLED.sub(r"\1", formula)).split())


def _token_text(token: re.Match[str]) -> str:
    return superscript(token[2].strip("()")) if token[2] else symbol(token[3]) if token[3] else token[1] or ""
