"""Sentences that make no sense once they are taken out of the paper."""

import re

_THE_PAPER = (
    r"(?:(?:short|present|current|brief|position|review) )?(?:paper|work|study|article|research|report|thesis|"
    r"dissertation|chapter|letter|manuscript|review|survey|project|contribution|book|essay|note|communication|trial)\b"
)
_CONNECTIVES = (
    "however|thus|therefore|hence|consequently|moreover|furthermore|further|additionally|also|but|yet|and|or|so|then|"
    "instead|rather|nevertheless|nonetheless|still|conversely|similarly|likewise|accordingly|otherwise|meanwhile|"
    "now|firstly|first(?=,)|as (?:mentioned|noted|discussed|described|expected|before)|indeed|besides|next|again|"
    "second|secondly|third|thirdly|fourth|fifth|finally|lastly|last|alternatively|"
    "specifically|more (?:specifically|precisely|importantly|concretely)|concretely|in particular|in fact|that is|"
    "in (?:contrast|addition|comparison)(?! (?:to|with))|by (?:contrast|comparison)(?! (?:to|with))|in turn|"
    "on the (?:other|contrary)|in other words|for (?:example|instance)|as (?:a result|a consequence)(?! of)|as such|"
    "at the same time|even so|to do so|(?:in|by) doing so|subsequently|the (?:former|latter|other|same)|"
    "the (?:first|last)(?: one| is| \\w+ (?:is|uses)\\b)|the (?:second|third)|another|such|they|their|its|he|she|his|"
    "her|both of"
)
_POINTS_BACK = re.compile(
    rf"\W*(?:(?:{_CONNECTIVES})\b(?!-)"
    rf"|(?:[\w'’-]+,? ){{0,4}}?(?:this(?! {_THE_PAPER})|these|such(?! (?:as|that)\b)|the (?:former|latter|above))\b"
    r"|(?:that|those) (?!\w+ (?:who|which|that|with)\b)"
    r"|it\b(?! (?:is|has|was|remains|seems|turns|can|may|should)\b.{0,50}\b(?:that|whether|to|how)\b)"
    r"|we (?:also|then|next|further|therefore|thus|additionally|finally|instead)\b"
    r"|.{0,80}\b(?:is|are|was|were|be) (?:then|thus|therefore)\b"
    r"|\(?(?:[2-9]|ii+|[b-e])\) )"
    r"|.{0,60}, (?:however|therefore|in contrast|on the other hand|though),",
    re.I,
)
_SUMS_UP = re.compile(r"\W*(?:(?:taken )?together|overall|collectively|in (?:sum|summary|conclusion)),? our\b", re.I)
_PLACE = (
    r"(?:(?:sub)?sections?|sects?\.?|sec\.|chapters?|appendix|figures?|figs?\.?|tables?|tab\.|equations?|eqs?\.|"
    r"algorithm|theorem|lemma)"
)
_SIGNPOST = re.compile(
    rf"\b{_PLACE} ?\(?(?-i:\d|[A-Z]\b|[IVX]+\b|S\d)|§"
    r"|\b(?:this|next|previous|following|last|preceding|final|subsequent) (?:sub)?sections?\b"
    r"|\b(?:rest|remainder) of (?:the|this) (?:paper|article)|\bas follows\b"
    r"|\b(?:described|discussed|mentioned|shown|noted|listed|presented|outlined|defined|see) (?:above|below|earlier|"
    r"before)\b"
    r"|\baforementioned\b|\bwe (?:would like to )?thank\b"
    r"|\b(?:work|research|study) (?:was|is|has been) (?:\w+ )?(?:supported|funded)\b",
    re.I,
)
_OTHERS_WORK = re.compile(
    r"\W*(?:[\w ]{0,20}, )?(?:[A-Z][\w'’-]+(?: (?:and|&) [A-Z][\w'’-]+| et\.? al\.?| and colleagues)?"
    r",? ?[(\[]\d{4}[a-z]?[)\]]"
    r"|[A-Z][\w'’-]+ et al\b|\[\d+\] [a-z]+)"
)
_ASIDE = re.compile(r"\([^()]*\)")


def needs_previous(sentence: str) -> bool:
    """Whether it leans on the sentence before it, as "However, this fails" does."""
    return bool(_POINTS_BACK.match(sentence)) and not _SUMS_UP.match(sentence)


def is_signpost(sentence: str) -> bool:
    """Whether it speaks of the paper's parts. A pointer in brackets is no harm."""
    return bool(_SIGNPOST.search(_ASIDE.sub("", sentence)))


def reports_others(sentence: str) -> bool:
    """Whether its subject is a cited work, as in "Lee (2019) uses priors"."""
    return bool(_OTHERS_WORK.match(sentence))
