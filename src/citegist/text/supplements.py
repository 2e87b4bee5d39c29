"""Telling a paper's supplement from a paper. "Supplementary motor area" starts a real title."""

import re
from pathlib import PurePath

_KIND = (
    r"(?:electronic |online )?(?:supplement(?:ary|al)|supporting)(?: online)? "
    r"(?:materials?|info(?:rmation)?|data|methods|figures?|tables?|files?|notes?|text|appendix|appendices)\b"
)
_TITLE = re.compile(rf"{_KIND}|(?:online |web )?(?:supplement|appendix|appendices)(?: to\b| for\b|:|$)", re.I)
_TITLE_END = re.compile(rf"[-–—:(] ?{_KIND}\)?$", re.I)
_FILE_NAME = re.compile(
    rf"\b{_KIND}|\b(?:supp\d*|suppl|supplementary|supplemental|mmc\d+|moesm\d+ esm|si \d{{3}})$", re.I
)


def is_supplement(title: str | None, path: str) -> bool:
    name = re.sub(r"[\W_]+", " ", PurePath(path).stem).strip()
    return bool(_TITLE.match(title or "") or _TITLE_END.search(title or "") or _FILE_NAME.search(name))
