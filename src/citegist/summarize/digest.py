"""Summaries as a Markdown digest."""

import re

from citegist.paper import Paper
from citegist.summarize.summary import Summary
from citegist.text.names import byline

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$@^&]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def digest_entry(paper: Paper, summary: Summary) -> str:
    facts = filter(None, (byline(paper.authors, paper.year), paper.venue, paper.id))
    lines = [f"## {_text(summary.title or paper.id)}", "", f"*{_text(' · '.join(facts))}*", ""]
    chapter = None
    for sentence in summary.sentences:
        if sentence.chapter != chapter:
            lines += [*([""] if chapter else []), f"### {_text(sentence.chapter or '')}", ""]
            chapter = sentence.chapter
        lines.append(f"- {_text(sentence.text)}" + (f" (p. {sentence.page})" if sentence.page else ""))
    if summary.abstract:
        lines += [f"No full text. The authors' abstract: {_text(' '.join(summary.abstract))}", ""]
    elif not summary.has_body:
        lines += ["No full text or abstract.", ""]
    lines += [f"- {_text(quote.source)} says: “{_text(quote.text)}”" for quote in summary.cited_for]
    return "\n".join(lines).rstrip() + "\n\n"


def _text(text: str) -> str:
    printable = "".join(character for character in " ".join(text.split()) if character.isprintable())
    return _MARKUP.sub(r"\\\g<0>", printable)
