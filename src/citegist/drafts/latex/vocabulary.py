"""What the commands and environments of LaTeX and its common packages do to the prose."""

import re


def _table(groups: dict[str, str]) -> dict[str, str]:
    return {name: value for value, names in groups.items() for name in names.split()}


HEADINGS = {"part": -1, "chapter": 0, "addchap": 0, "section": 1, "addsec": 1, "bmhead": 1}
HEADINGS |= {"subsection": 2, "subsubsection": 3, "paragraph": 4, "subparagraph": 5}

# A letter per braced argument: "-" is dropped, "t" is text and "a" is text outside the running prose.
ARGUMENTS = _table(
    {
        "-": """vspace hspace phantom hphantom vphantom index glossary color pagecolor rowcolor cellcolor date
            pagestyle thispagestyle pagenumbering bibliographystyle citestyle setcitestyle documentclass documentstyle
            hypersetup graphicspath geometry newgeometry captionsetup lstset tikzset pgfplotsset sisetup setlist
            usetikzlibrary stepcounter newlength theoremstyle linespread setstretch
            selectlanguage fontfamily fontseries fontshape hyphenation urlstyle includeonly markright enlargethispage
            affiliation affil address institute institution email ead orcid orcidID orcidlink inst authornote
            titlerunning authorrunning shorttitle shortauthors runningtitle runninghead icmltitlerunning journal
            IEEEauthorblockA IEEEauthorrefmark IEEEmembership IEEEcompsocitemizethanks IEEEpubid ccsdesc pacs subjclass
            received revised accepted preprint corref fnref tnoteref thanksref cortext fntext tnotetext credit
            lstinputlisting verbatiminput cline cmidrule noalign fancyhead fancyfoot lhead chead rhead lfoot cfoot
            rfoot tag ding pageref arabic roman Roman alph Alph value todo missingfigure sout st deleted bibitemNoStop
            altaffiliation curraddr urladdr dedicatory correspondingauthor BibitemShut usecounter newif DIFdel
            tikz""",
        "--": """setlength addtolength setcounter addtocounter settowidth rule fontsize markboth
            addtocontents icmlaffiliation icmlcorrespondingauthor icmlsetsymbol newcolumntype pdfbookmark colorlet
            inputminted nomenclature newglossaryentry DeclareUnicodeCharacter DeclareAcronym PassOptionsToPackage""",
        "---": "definecolor addcontentsline crefname Crefname DeclarePairedDelimiter acmConference",
        "a": """footnote footnotetext endnote sidenote marginpar marginnote thanks Thanks blfootnote tablefootnote
            caption subcaption subfloat subfigure tablecomments""",
        "-a": "captionof",
        "aa": "epigraph",
        "t": "twocolumn hyperref makebox framebox mbox hbox text added DIFadd",
        "-t": """textcolor colorbox href hyperlink hypertarget parbox raisebox scalebox rotatebox adjustbox
            foreignlanguage href@noop Eprint bibinfo bibfield""",
        "--t": "resizebox multicolumn multirow fcolorbox",
        "t-": "texorpdfstring replaced",
        "tt": "IEEEPARstart lettrine",
    }
)
SILENT = frozenset(
    """maketitle tableofcontents listoffigures listoftables newpage clearpage cleardoublepage pagebreak nopagebreak
    samepage sloppy fussy indent raggedright raggedleft raggedbottom hline toprule midrule bottomrule makeatletter
    makeatother begingroup endgroup bgroup egroup frontmatter mainmatter backmatter printbibliography printindex
    footnotemark qed qedhere nonumber notag selectfont ignorespaces leavevmode strut null fi else iftrue today global
    long onecolumn FloatBarrier balance linenumbers nolinenumbers hrule hrulefill dotfill hfil vfil break newblock
    phantomsection singlespacing onehalfspacing doublespacing IEEEpeerreviewmaketitle authornotemark urlprefix
    DOIprefix URLprefix ArXivprefix natexlab EOS bibAnnoteFile penalty""".split()  # noqa: SIM905
)
WORDS = {"eg": "e.g.", "ie": "i.e.", "etal": "et al.", "etc": "etc.", "sep": ", ", "newline": " ", "linebreak": " "}
WORDS |= {
    "textbackslash": "\\",
    "textquotesingle": "'",
    "bibrangedash": "–",
    "onedot": ".",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
}
# These are followed by a length without braces.
TAKES_LENGTH = frozenset({"vskip", "hskip", "kern", "parskip", "parindent", "itemsep", "looseness", "baselineskip"})
TAKES_LENGTH |= {"tabcolsep", "penalty", "spacefactor", "topsep", "leftskip", "rightskip", "hangindent"}
_LENGTH = r"[-+]?[\d.]++ ?(?:pt|em|ex|cm|mm|in|bp|fil+|\\[a-z]+(?:width|skip|height))?"
LENGTH = re.compile(rf"\s*=?\s*{_LENGTH}(?:\s+(?:plus|minus)\s*{_LENGTH})*")

UNITS = _table({"m": "meter metre milli", "k": "kilo", "c": "centi", "µ": "micro", "n": "nano", "M": "mega"})
UNITS |= _table({"G": "giga", "s": "second", "g": "gram", "L": "litre liter", "K": "kelvin", "Hz": "hertz"})
UNITS |= _table({"°C": "celsius degreeCelsius", "%": "percent", "/": "per", "²": "squared", "³": "cubed", "h": "hour"})
UNITS |= _table({"V": "volt", "W": "watt", "J": "joule", "N": "newton", "mol": "mole", "°": "degree", "B": "byte"})
UNITS |= _table({"min": "minute", "Pa": "pascal", "eV": "electronvolt", "Å": "angstrom", "kg": "kilogram"})

# Environments whose content is no running prose, by the kind of thing that a label inside them names.
FLOATS = _table(
    {
        "figure": "figure wrapfigure sidewaysfigure SCfigure marginfigure teaserfigure floatingfigure",
        "table": "table wraptable sidewaystable margintable longtable deluxetable",
        "algorithm": "algorithm algorithm2e",
        "listing": "listing",
        "": """tabular tabularx tabulary tabu tblr tabbing algorithmic subfigure subtable threeparttable highlights
            graphicalabstract acronym titlepage""",
    }
)
DISPLAYS = frozenset({"equation", "align", "eqnarray", "gather", "multline", "alignat", "flalign", "displaymath"})
DISPLAYS |= {"IEEEeqnarray", "dmath", "math", "tikzpicture", "tikzcd", "picture", "pspicture", "xy", "forest"}
NUMBERED_ROWS = frozenset({"align", "eqnarray", "gather", "alignat", "flalign", "IEEEeqnarray"})
THEOREMS = frozenset({"theorem", "lemma", "proposition", "corollary", "definition", "remark", "example", "conjecture"})
KEYWORD_LISTS = frozenset({"keywords", "keyword", "IEEEkeywords"})
# These do not start a paragraph.
INLINE_ENVIRONMENTS = frozenset({"CJK", "otherlanguage", "subequations", "linenomath", "small", "inparaenum", "em"})
