"""Receiving a file as the body of a request."""

import hashlib
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from fastapi import Request

_LONGEST_NAME = 70


def safe_name(name: str) -> str:
    """A name that leads nowhere else and that every system accepts, with its ending kept."""
    plain = re.sub(r'[\x00-\x1f<>:"|?*]', "_", PureWindowsPath(name).name).strip(". ") or "file"
    if len(plain) > _LONGEST_NAME:
        plain = f"{plain[: _LONGEST_NAME - 15]}~{plain[-14:]}"
    return f"_{plain}" if re.match(r"(con|prn|aux|nul|com\d|lpt\d)\b(\.|$)", plain, re.I) else plain


@asynccontextmanager
async def received(request: Request, name: str, folder: Path) -> AsyncIterator[tuple[Path, str]]:
    """The file, whole, and a hash of it. It is deleted afterwards unless it was moved."""
    folder.mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256()
    with TemporaryDirectory(prefix=".", dir=folder) as temporary:
        path = Path(temporary, safe_name(name))
        with path.open("wb") as file:
            async for chunk in request.stream():
                file.write(chunk)
                digest.update(chunk)
        yield path, digest.hexdigest()[:16]
