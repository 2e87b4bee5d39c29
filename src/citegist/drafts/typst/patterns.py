"""The tokens of Typst markup, and what its common functions do to the prose."""

import re

from citegist.drafts.model import Form
from citegist.drafts.typst.syntax import COMMENT, MATHS, NAME, RAW, STRING, URL

LABEL_NAME = r"[\w-](?:[\w:.-]*[\w-])?"
TOKEN = re.compile(
    rf"""(?P<line>(?:^|(?<=\[))[ \t]*+(?:(?P<equals>=++)|[-+/]|\d+\.)[ \t])
    | (?=[\\h/`$\n<@\#*_~.-])(?:
      (?P<escape>\\u\{{[0-9a-fA-F]{{1,5}}\}}|\\.) | (?P<url>{URL}) | (?P<comment>{COMMENT}) | (?P<raw>{RAW})
    | (?P<maths>{MATHS}) | (?P<blank>\n[ \t]*+(?=\n)) | <(?P<label>[\w:.-]++)>
    | (?!(?<=\w)@[\w.-]+\.[a-z]{{2}})@(?P<reference>{LABEL_NAME})
    | \#(?P<code>{NAME}(?:\.{NAME})*+|(?=[({{\["])) | (?P<emphasis>[*_]) | (?P<shorthand>---?|-\?|\.\.\.|~))""",
    re.X | re.S | re.M,
)
IN_CODE = re.compile(
    rf"{STRING}|{COMMENT}|{RAW}|{MATHS}|(?P<content>\[)|(?<![\w.-])(?P<call>cite|bibliography|image)(?=\()"
    r'|\binclude\s+"(?P<include>[^"\n]+)"',
    re.S,
)
OPAQUE = re.compile(rf"\\.|{URL}|{COMMENT}|{RAW}|(?<![(,:] )(?<![(,:])<(?P<label>[\w:.-]+)>", re.S)
DEFINITION = re.compile(rf"\s+(?P<name>{NAME})\s*=\s*")
CITED_LABEL = re.compile(r'<([^<>\s]*)>?|"([^"\n]*)"')
NEXT_REFERENCE = re.compile(rf"[ \t]*+\n?[ \t]*+@({LABEL_NAME})")
LOOKS_LIKE_LABEL = re.compile(r"(?:fig|tab|tbl|sec|eq|eqt|eqn|lst|alg|thm|app|chap)[:-]")
SHORTHANDS = {"---": "—", "--": "–", "-?": "", "...": "…", "~": " "}
FORMS: dict[str, Form] = {'"prose"': "narrative", '"full"': "narrative", '"author"': "author", '"year"': "bare year"}
FORMS["none"] = "silent"
ASIDES = frozenset({"figure", "footnote", "table", "grid", "place", "image", "subpar.grid", "tablex", "outline"})
UNPRINTED = frozenset({"strike", "hide", "todo"})
BLOCKS = frozenset({"align", "block", "quote", "theorem", "proof", "lemma", "definition", "pagebreak", "parbreak"})
LARGE_TEXT = re.compile(r"text\([^()\[\]]{0,100}?\b(?:1[4-9]|[23]\d)pt[^()\[\]]{0,100}\)\[")
THEOREMS = frozenset({"theorem", "lemma", "definition", "corollary", "proposition"})
