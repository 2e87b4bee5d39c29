"""A parsed project as one paper."""

from citegist.drafts.bibliography import Bibliography, gather_bibliography
from citegist.drafts.model import Heading, Paragraph
from citegist.drafts.project import Project
from citegist.drafts.wording import number_labels, short_names, word_paragraph
from citegist.paper import Paper, Reference
from citegist.readers.body import Body, Marker
from citegist.readers.manuscript import Passage, assemble, typed_heading_level


def to_paper(project: Project) -> Paper:
    bibliography = gather_bibliography(project)
    references, places = _cited(project, bibliography)
    blocks = [(block, role) for _, block, role in project.blocks() if role != "aside" or not isinstance(block, Heading)]
    labels = number_labels((block for block, _ in blocks), project.context.macros)
    names = short_names({key: references[place] for key, place in places.items()})
    abstract = Body()
    passages: list[Passage] = []
    for block, role in blocks:
        if isinstance(block, Heading) and role == "body":
            passages.append(Passage(block.text, block.level))
        elif isinstance(block, Paragraph) and "aside" not in (role, block.role):
            text, cited = word_paragraph(block, names, labels)
            markers = [Marker(start, end, places[key]) for start, end, key in cited]
            if "abstract" in (role, block.role):
                abstract.paragraph(text, markers)
            else:
                passages.append(Passage(text, 1 if text.lower() == "abstract" else None, markers))
    drafts = project.front_drafts
    title = next((draft.title for draft in drafts if draft.title), None)
    if title is None and project.language != "latex" and _opens_with_title(passages):
        title = passages.pop(0).text
    front = Paper(
        title=title,
        authors=next((tuple(dict.fromkeys(draft.authors)) for draft in drafts if draft.authors), ()),
        year=next((draft.year for draft in drafts if draft.year), None),
        doi=next((draft.doi for draft in drafts if draft.doi), None),
        keywords=next((tuple(draft.keywords) for draft in drafts if draft.keywords), ()),
        abstract=tuple(sentence for section in abstract.sections for sentence in section.sentences),
        references=tuple(references),
    )
    return assemble(front, passages)


def _opens_with_title(passages: list[Passage]) -> bool:
    """A first heading that outranks all others, or that has no text of its own, is the title."""
    if not passages or passages[0].level is None or typed_heading_level(passages[0].text):
        return False
    others = [passage.level for passage in passages[1:] if passage.level is not None]
    return all(level > passages[0].level for level in others) or passages[1].level == passages[0].level


def _cited(project: Project, bibliography: Bibliography) -> tuple[list[Reference], dict[str, int]]:
    """The works in the order first cited, then the rest of a `\\bibitem` list; and the place of each key."""
    in_prose = (mark for _, block, _ in project.blocks() if isinstance(block, Paragraph) for mark in block.marks)
    keys = [key.name for mark in in_prose for key in getattr(mark, "keys", ())]
    keys += [key.name for _, cite in project.cites() for key in cite.keys]
    if project.language == "latex":
        keys += [defined.key for draft in project.drafts for defined in draft.defined]
    references: list[Reference] = []
    places: dict[str, int] = {}
    by_entry: dict[str | None, int] = {}
    for key in dict.fromkeys(keys):
        reference = bibliography.find(key) or Reference(key=key)
        if reference.key not in by_entry:
            by_entry[reference.key] = len(references)
            references.append(reference)
        places[key] = by_entry[reference.key]
    return references, places
