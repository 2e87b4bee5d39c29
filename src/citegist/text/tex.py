"""LaTeX markup as plain Unicode text.

pylatexenc supplies the symbols. Its parser is too slow for a large bibliography, and takes "50%" for a comment.
"""

import re
import unicodedata
from functools import cache

from pylatexenc.latex2text import get_default_latex_context_db

_ACCENTS = {
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    "u": "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    "h": "\u0309",
    "r": "\u030a",
    "H": "\u030b",
    "v": "\u030c",
    "d": "\u0323",
    "c": "\u0327",
    "k": "\u0328",
    "b": "\u0331",
    "textcommabelow": "\u0326",
    "hat": "\u0302",
    "tilde": "\u0303",
    "bar": "\u0304",
    "dot": "\u0307",
    "ddot": "\u0308",
    "vec": "\u20d7",
}
_PUNCTUATION = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "~": " ", "{": "", "}": ""}
_SYMBOLS = {
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "slash": "/",
    "textunderscore": "_",
    "backslash": "\\",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textbraceleft": "{",
    "textbraceright": "}",
    "hyphen": "-",
    "textellipsis": "…",
    "textquotedbl": '"',
    "lbrace": "{",
    "rbrace": "}",
    "P": "¶",
    "S": "§",
    "ne": "≠",
    "%": "%",
    "|": "‖",
    "cdot": "·",
    "times": "×",
    **dict.fromkeys(("-", "/", "@", "!", "(", ")", "[", "]"), ""),
    **dict.fromkeys(("\\", "\n", "\t", "par", "newline", "newblock", "item", "space", "thinspace", "enspace"), " "),
}
_SILENT = re.compile(
    r"em|it|bf|sc|sl|rm|sf|tt|cal|relax|protect|xspace|unskip|noindent|centering|left|right|middle|[bB]igg?[lrm]?|"
    r"tiny|small|[lL]arge|[hH]uge|(?:no)?limits|(?:no|allow|line)break|(?:un)?boldmath|(?:small|med|big)skip|[hv]fill|"
    r"normalfont|\w+(?:shape|series|family|size|style)|(?:math|text)(?:rm|bf|it|sf|tt|cal|bb)|bm|boldsymbol"
)
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_EXPONENT = re.compile(r"[-+−–]?[0-9]+[-+−]?|[-+−]")

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\}"
_ARGUMENT = rf"(?:{_GROUP}|\\[a-zA-Z]+|[^\s{{}}\\$])"
_COMMANDS = rf"""
    \\(?P<accent>[`'^~=."]|(?:{"|".join(filter(str.isalpha, _ACCENTS))})(?![a-zA-Z]))
        \s*(?P<base>{_GROUP}|\\[a-zA-Z]+\ ?|[^\W_])
  | \\(?:url|path|nolinkurl)\s*(?P<verbatim>{_GROUP})
  | \\verb(?P<fence>[^\w\s])(?P<code>.*?)(?P=fence)
  | \\(?:[a-z]*cite[a-z]*|label|index|[hv]?phantom|[hv]space|noopsort|href|(?:text)?color|begin|end|foreignlanguage)
        \*?\s*(?:\[[^\]]*\])*{_GROUP}
  | \\texorpdfstring\s*(?P<printed>{_GROUP})\s*{_GROUP}
  | \\(?:enquote|mkbibquote)\s*(?P<quoted>{_GROUP})
  | \\textsuperscript\s*(?P<raised>{_GROUP})
  | \\(?:d|t|nice)?frac\s*(?P<over>{_ARGUMENT})\s*(?P<under>{_ARGUMENT})
  | \\sqrt\s*(?P<root>{_GROUP})
  | \\(?P<word>[a-zA-Z]+)(?P<gap>\s*)
  | \\(?P<character>.)
"""
_TEXT_TOKEN = re.compile(
    # "from $5 to $10" is money. So is a dollar sign with no partner.
    rf"""(?=[\\${{}}~`'-])(?:
    (?P<math>\$\$.+?\$\$|\$(?![^$\\]{{3,}}\$\d)(?:[^$\\]|\\.)++\$|\\\(.+?\\\)|\\\[.+?\\\]|\\ensuremath{_GROUP})
  | {_COMMANDS}
  | (?P<punctuation>---?|``?|''|[{{}}]|(?<![\s(])~|~(?!\d)))""",
    re.X | re.S,
)
_MATH_TOKEN = re.compile(
    rf"(?P<script>[_^])\s*(?P<scripted>{_GROUP}|\\(?:circ|prime)\b|\d+)|{_COMMANDS}|(?P<punctuation>[{{}}~$&])",
    re.X | re.S,
)
_MARKS = ("\\", "{", "}", "$", "~", "--", "`", "''")


def tex_to_text(value: str) -> str:
    """One line of readable text. A percent sign is kept, so take comments out first; citations are dropped."""
    for mark in _MARKS:
        if mark in value:
            value = unicodedata.normalize("NFC", _convert(value, _TEXT_TOKEN))
            break
    return " ".join(value.split())


def superscript(text: str) -> str:
    """A number or sign in raised characters, so that 10⁵ does not read as 105. Other text is unchanged."""
    return text.translate(_RAISED) if _EXPONENT.fullmatch(text) else text


def _convert(source: str, tokens: re.Pattern[str]) -> str:
    return tokens.sub(_token_text, source)


def _token_text(token: re.Match[str]) -> str:
    def converted(group: str) -> str:
        return _convert(token[group], token.re).strip()

    match token.lastgroup:
        case "punctuation":
            return _PUNCTUATION.get(token[0], "")
        case "base":
            return _accented(converted("base"), token["accent"])
        case "gap":
            return _command_text(token)
        case "character":
            return _symbols().get(token["character"], token["character"])
        case "math":
            return _convert(token[0], _MATH_TOKEN).strip()
        case "scripted":
            return _script(token["script"], converted("scripted"))
        case "verbatim":
            return re.sub(r"\\(?=[_%#&~])", "", token["verbatim"][1:-1])
        case "code":
            return token["code"]
        case "printed":
            return converted("printed")
        case "quoted":
            return f"“{converted('quoted')}”"
        case "raised":
            return superscript(converted("raised"))
        case "under":
            return f"{_bracketed(converted('over'))}/{_bracketed(converted('under'))}"
        case "root":
            return f"√{_bracketed(converted('root'))}"
    return ""


def _accented(base: str, accent: str) -> str:
    if not base:
        return accent if len(accent) == 1 and not accent.isalpha() else ""
    # Composed first, so that a second accent goes on top of the one that is there.
    base = unicodedata.normalize("NFC", base)
    return base[0].replace("ı", "i").replace("ȷ", "j") + _ACCENTS[accent] + base[1:]


def _command_text(token: re.Match[str]) -> str:
    name, gap = token["word"], token["gap"]
    if name in _symbols():
        return _symbols()[name] + (gap if token.re is _MATH_TOKEN else "")
    following = token.string[token.end() : token.end() + 2]
    if _SILENT.fullmatch(name) or (not gap and following[:1] == "{" and following != "{}"):
        return ""
    # An unknown command with no argument is most often a logo or a key term, such as \LaTeX.
    return name + gap


def _script(sign: str, text: str) -> str:
    if text in ("∘", "°", "′", ""):
        return text.replace("∘", "°")
    if sign == "^" and _EXPONENT.fullmatch(text):
        return superscript(text)
    return text if text.isdigit() else sign + _bracketed(text)


def _bracketed(text: str) -> str:
    return f"({text})" if re.search(r".[-+−=/, ]", text) else text


@cache
def _symbols() -> dict[str, str]:
    replacements = {spec.macroname: spec.simplify_repl for spec in get_default_latex_context_db().iter_macro_specs()}
    plain = {
        name: text
        for name, text in replacements.items()
        if isinstance(text, str) and text and not re.search(r"%|<\w", text) and name != "today"
    }
    return plain | _SYMBOLS
