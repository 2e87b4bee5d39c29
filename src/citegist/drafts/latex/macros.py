"""Reading macro definitions, and expanding their uses within a budget."""

import re
from collections.abc import Mapping

from citegist.drafts.latex.source import Cursor, Source, Span
from citegist.drafts.model import Macro

_PARAMETER = re.compile(r"(?<!#)#([1-9])")
_COMMAND = re.compile(r"\\([a-zA-Z]+)|\\.")
_DEF_PARAMETERS = re.compile(r"[^{}\n]{0,80}")
_DEFAULT = re.compile(r"\s*(?:O\{([^{}]*)\}|o)")
# A body that programs TeX prints nothing that could be worked out here.
_PROGRAM = re.compile(r"\\(?:[a-zA-Z]+@|@[a-zA-Z]|if(?!f\b|mmode)|If[A-Z]|[egx]?def\b|csname|expandafter|futurelet)")
# The second branch is the plain one: text rather than maths, final rather than draft.
_CHOICE = re.compile(r"\\if(?!f\b)[a-zA-Z]+.*?\\else(?![a-zA-Z])(.*?)\\fi\b", re.S)
_DEEPEST_IN_MATHS = 8

DEFINERS = frozenset(
    {"newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "DeclareMathOperator", "newrobustcmd"}
    | {"NewDocumentCommand", "RenewDocumentCommand", "DeclareDocumentCommand", "def", "gdef", "edef", "xdef", "let"}
    | {"newenvironment", "renewenvironment", "newtheorem", "newacronym", "acro", "acrodef", "newacro"}
    | {"newcounter", "numberwithin", "counterwithin"}
)


def read_definition(definer: str, cursor: Cursor) -> dict[str, Macro]:
    """What is no command has a prefix: "begin:", "end:", "theorem:", "acronym:", and "within:" for a counter."""
    cursor.skip("*")
    cursor.optional()
    name = cursor.word().removeprefix("\\")
    if definer == "let":
        cursor.skip("=")
        # Saving a command before wrapping it makes a loop of names, which expansion does not follow.
        return {name: _macro(cursor.word())}
    if definer.endswith("def") and definer != "acrodef":
        parameters = cursor.take(_DEF_PARAMETERS)
        return {name: _macro(cursor.word(), parameters[0].count("#") if parameters else 0)}
    if definer.endswith("DocumentCommand"):
        signature = cursor.word()
        optional = _DEFAULT.match(signature)
        return {name: _macro(cursor.word(), signature.count("m") + bool(optional), optional and (optional[1] or ""))}
    options = [cursor.slice(span) for span in cursor.optionals()]
    if "acro" in definer:
        first = cursor.word()
        if definer == "newacronym":
            cursor.argument()
        return {f"acronym:{name}": Macro(first if definer == "newacronym" else (options or [name])[0])}
    if definer == "newtheorem":
        title = cursor.word()
        within = {f"within:{name}": Macro(cursor.slice(span)) for span in cursor.optionals()}
        return {f"theorem:{name}": Macro(title, default=(options or [name])[0]), **within}
    if definer == "newcounter":
        return {f"within:{name}": Macro(parent) for parent in options}
    if definer in ("numberwithin", "counterwithin"):
        return {f"within:{name}": Macro(cursor.word())}
    count = int(options[0]) if options and options[0].strip() in set("123456789") else 0
    macro = _macro(cursor.slice(cursor.argument()), count, options[1] if len(options) > 1 else None)
    if definer.endswith("environment"):
        return {f"begin:{name}": macro, f"end:{name}": _macro(cursor.word())}
    return {name: macro}


def _macro(body: str, parameters: int = 0, default: str | None = None) -> Macro:
    body = _CHOICE.sub(r"\1", body) if len(body) < 500 else body
    if _PROGRAM.search(body):
        # Keep citations reachable in a wrapper that only chooses how to print them.
        cites = re.search(r"\\[a-z]*cite[a-z]*\{#\d\}", body)
        body = cites[0] if cites else ""
    return Macro(body, parameters, default)


class Expander:
    """The macros in force. The budget ends definitions that multiply each other."""

    def __init__(self, macros: Mapping[str, Macro], budget: int) -> None:
        self.macros = dict(macros)
        self._budget = budget

    def expand(self, macro: Macro, cursor: Cursor, offset: int) -> Source:
        """The body with its arguments, which keep their own offsets; the rest is traced to `offset`."""
        arguments: list[Span | str] = []
        if macro.default is not None:
            arguments.append(cursor.optional() or macro.default)
        arguments.extend(cursor.argument() for _ in range(macro.parameters - len(arguments)))
        pieces: list[str] = []
        offsets: list[int] = []
        for index, piece in enumerate(_PARAMETER.split(macro.body)):
            value = piece if index % 2 == 0 else arguments[int(piece) - 1] if int(piece) <= len(arguments) else ""
            self._budget -= 5 + (len(value) if isinstance(value, str) else value[1] - value[0])
            if self._budget < 0:
                return Source("", [])
            if isinstance(value, str):
                # The space ends the command's name, as the argument's brace did.
                value += " " if re.search(r"\\[a-zA-Z]+\Z", value[-30:]) and "#" in macro.body else ""
                pieces.append(value)
                offsets.extend([offsets[-1] if offsets else offset] * len(value))
            else:
                pieces.append(cursor.slice(value))
                offsets.extend(cursor.source.offsets[value[0] : value[1]])
        return Source("".join(pieces), offsets)

    def in_maths(self, formula: str, unresolved: set[str], active: tuple[str, ...] = ()) -> str:
        if "\\" not in formula or len(active) > _DEEPEST_IN_MATHS:
            return formula
        cursor = Cursor(Source(formula, range(len(formula))))
        pieces = []
        while found := _COMMAND.search(formula, cursor.position):
            pieces.append(formula[cursor.position : found.start()])
            cursor.position = found.end()
            name = found[1]
            if name in self.macros and name not in active:
                body = self.expand(self.macros[name], cursor, 0).text
                pieces.append("{" + self.in_maths(body.replace("$", ""), unresolved, (*active, name)) + "}")
            else:
                unresolved.add(name or "")
                pieces.append(found[0])
        return "".join(pieces) + formula[cursor.position :]
