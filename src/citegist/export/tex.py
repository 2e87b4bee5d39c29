"""Plain text as TeX, and a user's own TeX made safe to stand in a field."""

import re
import unicodedata
from functools import cache

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from citegist.export.lines import one_line, printable
from citegist.readers.bibtex.values import without_unmatched_braces
from citegist.text.tex import tex_to_text

COMMAND = re.compile(r"\\(?:([a-zA-Z]+)|.)", re.S)
_IN_EVERY_LATEX = """
    b c d u v r H i j l L o O aa AA ae AE oe OE ss relax emph textit textbf textsc texttt textrm textsf em it bf sc rm
    textbackslash textbraceleft textbraceright textasciitilde textasciicircum textasciigrave textless textgreater
    textbar textendash textemdash textsuperscript textsubscript textquoteleft textquoteright ldots LaTeX TeX
    cite mbox sl tt verb slash vphantom textdegree textcopyright texteuro textexclamdown to
    ensuremath mathrm mathbf mathit mathcal frac sqrt alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta
    iota kappa lambda mu nu xi pi rho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi
    Pi Sigma Upsilon Phi Psi Omega leq geq neq approx sim equiv propto infty in subset cup cap sum prod int partial
    nabla ell times pm cdot circ prime rightarrow leftarrow leftrightarrow Rightarrow forall exists langle rangle
"""
STANDARD_COMMANDS = frozenset(_IN_EVERY_LATEX.split())

# BibTeX counts a brace even after a backslash, so braces go by name.
_ESCAPES = {
    "\\": r"{\textbackslash}",
    "{": r"{\textbraceleft}",
    "}": r"{\textbraceright}",
    "~": r"{\textasciitilde}",
    "^": r"{\textasciicircum}",
    "`": r"{\textasciigrave}",
    "<": r"{\textless}",
    ">": r"{\textgreater}",
    "|": r"{\textbar}",
    **{sign: f"\\{sign}" for sign in "&%$#_"},
}
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=')(?=')")
_RAW_TOKEN = re.compile(
    r"""(?P<verbatim>\\(?:url|href|path|doi|cite\w*|ref|label)\s*\{[^{}]*\} | \\verb(?P<fence>[^\w\s{}])\S*?(?P=fence))
      | \\verb[^\w\s{}](?P<unfenced>)
      | (?P<math>\$(?:[^$\\]|\\.)+\$|\\\(.+?\\\)|\\ensuremath\{(?:[^{}]|\{[^{}]*\})*\})
      | \\. | [&%$\#_^]""",
    re.X | re.S,
)


def escaped(text: str) -> str:
    """TeX that prints the text. No command, brace or comment in it stays live."""
    text = unicodedata.normalize("NFC", one_line(text))
    written = "".join(_ESCAPES.get(sign) or (sign.isalpha() and spelling(sign)) or sign for sign in text)
    return _LIGATURE.sub("{}", written)


def escaped_title(title: str) -> str:
    """Styles lower the case of a title, which must spare "BERT" and "pH"."""
    if title.isupper() and len(title.split()) > 2:
        return escaped(title)
    words = ((word, escaped(word)) for word in one_line(title).split())
    return " ".join(f"{{{tex}}}" if re.search(r"[^\W_][A-Z]", word) else tex for word, tex in words)


@cache
def spelling(character: str) -> str | None:
    """The character as commands that need no package, if there are such."""
    command = get_builtin_uni2latex_dict().get(ord(character))
    if character.isascii() or not command or not STANDARD_COMMANDS.issuperset(filter(None, COMMAND.findall(command))):
        return None
    math = re.fullmatch(r"\\ensuremath\{(.*)\}", command)
    written = f"{{${math[1]}$}}" if math else f"{{{command}}}"
    return written if tex_to_text(written) == character else None


def contained(raw: str) -> str:
    """A value that ends where its closing brace is, for BibTeX and for parsers that know escapes."""
    raw = re.sub(r"[^\S\n ]", " ", printable(raw))
    raw = without_unmatched_braces(re.sub(r"\s*\n\s*(?=[@%])", " ", raw))
    if (len(raw) - len(raw.rstrip("\\"))) % 2:
        raw = raw[:-1]
    if not _is_balanced(raw):
        raw = COMMAND.sub(lambda found: _ESCAPES[found[0][1]] if found[0][1] in "{}" else found[0], raw)
    return raw


def mended(raw: str) -> str:
    """Escape the signs that would stop LaTeX, such as the & of "Science & Society". Sound TeX stays as it is."""

    def mend(token: re.Match[str]) -> str:
        if token["unfenced"] is not None:
            return ""
        if token["math"]:
            if _is_balanced(token[0]):
                return re.sub(r"(?<!\\)[%#&]", lambda sign: _ESCAPES[sign[0]], token[0])
            return _ESCAPES["$"] + mended(token[0][1:]) if token[0][0] == "$" else token[0]
        return _ESCAPES.get(token[0], token[0])

    return _RAW_TOKEN.sub(mend, raw)


def _is_balanced(text: str) -> bool:
    depth = 0
    for brace in re.findall("[{}]", text):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            break
    return depth == 0
