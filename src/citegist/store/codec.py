"""Papers and references as the JSON that the tables hold."""

import hashlib
from dataclasses import replace

import msgspec

from citegist.paper import Paper, Reference, Work

decode_paper = msgspec.json.Decoder(Paper).decode
decode_reference = msgspec.json.Decoder(Reference).decode


def encode(work: Work) -> bytes:
    return msgspec.json.encode({field: value for field, value in msgspec.to_builtins(work).items() if value})


def split_paper(paper: Paper) -> tuple[bytes, bytes | None]:
    """The head, which is small and read often, and the body."""
    if not (paper.sections or paper.references):
        return encode(paper), None
    body = Paper(sections=paper.sections, references=paper.references, citations=paper.citations)
    return encode(replace(paper, sections=(), references=(), citations=())), encode(body)


def digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=12).hexdigest()
