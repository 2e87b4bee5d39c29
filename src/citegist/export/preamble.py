"""Stand-ins for the commands and characters that a document may not know, so that its bibliography still compiles.

Each yields to a real definition. Entries keep their own text: XeLaTeX prints 中 where pdfLaTeX prints "Zhong".
"""

import re
from collections.abc import Iterator

from anyascii import anyascii

from citegist.export.tex import COMMAND, STANDARD_COMMANDS, escaped, spelling
from citegist.text.tex import tex_to_text

_IN_EVERY_LATEX = re.compile("[\x00-\xff–—‘’“”…]")
_WITH_ARGUMENTS = {
    **dict.fromkeys(("url", "path", "doi"), r"[1]{\texttt{\detokenize{#1}}}"),
    "href": "[2]{#2}",
    "noopsort": "[1]{}",
    "text": r"[1]{\mbox{#1}}",
}
# LaTeX knows these, but stops at them unless the document chose the T1 font encoding.
_ONLY_IN_T1 = {
    "k": "ąĄęĘįĮųŲǫǪ˛",
    **dict.fromkeys(("guillemetleft", "guillemotleft"), "«"),
    **dict.fromkeys(("guillemetright", "guillemotright"), "»"),
    "guilsinglleft": "‹",
    "guilsinglright": "›",
    "quotedblbase": "„",
    "quotesinglbase": "‚",
    "textquotedbl": '"',
    "dh": "ð",
    "DH": "Ð",
    "th": "þ",
    "TH": "Þ",
    "dj": "đ",
    "DJ": "Đ",
    "ng": "ŋ",
    "NG": "Ŋ",
}
_DEFINE_CHARACTER = (
    r"\providecommand{\citegistchar}[2]{\expandafter\providecommand\csname u8:\detokenize{#1}\endcsname{#2}}"
)


class Preamble:
    def __init__(self) -> None:
        self._commands: set[str] = set()
        self._characters: set[str] = set()

    def cover(self, tex: str) -> None:
        self._commands.update(filter(None, COMMAND.findall(tex)))
        if not tex.isascii():
            self._characters.update(character for character in tex if not character.isascii())

    def text(self) -> str:
        lines = "".join(f"  {definition}\n" for definition in self._definitions())
        return f'@preamble{{"\n{lines}"}}\n' if lines else ""

    def _definitions(self) -> Iterator[str]:
        for name, characters in _ONLY_IN_T1.items():
            if name in self._commands or self._characters.intersection(characters):
                yield rf"\ProvideTextCommandDefault{{\{name}}}{{{'' if name == 'k' else _stand_in(characters)}}}"
        for name in sorted(self._commands - STANDARD_COMMANDS - _ONLY_IN_T1.keys()):
            # LaTeX keeps names that start with "end" for itself.
            if not name.startswith("end"):
                yield rf"\providecommand{{\{name}}}{_WITH_ARGUMENTS.get(name) or self._meaning(name)}"
        if unknown := sorted(character for character in self._characters if not _IN_EVERY_LATEX.match(character)):
            yield _DEFINE_CHARACTER
            yield from (rf"\citegistchar{{{character}}}{{{_stand_in(character)}}}" for character in unknown)

    @staticmethod
    def _meaning(name: str) -> str:
        """Its symbol or else its name, as suits \\apj, unless an argument follows for it to print."""
        shown = _stand_in(tex_to_text(f"\\{name}"))
        return "{}" if re.match("text|math|mkbib", name) and shown == name else f"{{{shown}}}"


def _stand_in(text: str) -> str:
    written = "".join(
        spelling(character) or escaped(anyascii(character)) or " " * character.isspace() for character in text
    )
    return re.sub(r"\{\$(.*?)\$\}", r"\\ensuremath{\1}", written)
