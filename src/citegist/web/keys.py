"""A draft beside the library: which papers it cites, and under which key it should cite another."""

from dataclasses import dataclass
from functools import lru_cache

from citegist.check.cited import reference_for
from citegist.drafts.bibliography import Bibliography, gather_bibliography
from citegist.drafts.passages import cited_keys
from citegist.drafts.project import Project
from citegist.library import Library
from citegist.paper import Reference
from citegist.web.workspace import Workspace


@dataclass(frozen=True, slots=True)
class KeyedDraft:
    """`cited` and `listed` give a key for each library id in the text and in the bibliography."""

    project: Project
    bibliography: Bibliography
    cited: dict[str, str]
    listed: dict[str, str]

    def key_of(self, id: str) -> str:
        return self.listed.get(id) or self.cited.get(id) or self.bibliography.free_key(id)


@lru_cache(maxsize=2)
def keyed_draft(library: Library, revision: int, workspace: Workspace) -> KeyedDraft:
    """Kept, since the cursor moves far more often than the text or the library changes."""
    project = workspace.project()
    bibliography = gather_bibliography(project)
    if not bibliography.paths:
        # A .bib that was opened beside text which does not name it yet.
        project.settings.draft.bibliographies += [path.name for path in sorted(workspace.folder.glob("*.bib"))]
        bibliography = gather_bibliography(project)
    entries, keys = bibliography.entries, cited_keys(project)
    listed = _identified(library, revision, tuple((key, entry.reference) for key, entry in entries.items()))

    def unlisted(key: str) -> Reference:
        id = key.rpartition("-")[0]
        return Reference(key=id) if id and bibliography.free_key(id) == key else reference_for(bibliography, key)

    ids = listed | _identified(library, revision, tuple((key, unlisted(key)) for key in keys if key not in entries))
    return KeyedDraft(
        project,
        bibliography,
        cited={ids[key]: key for key in keys if key in ids},
        # Of two entries for one work, the one that the draft cites already.
        listed={listed[key]: key for key in [*reversed(listed), *keys] if key in listed},
    )


@lru_cache(maxsize=4)
def _identified(library: Library, revision: int, works: tuple[tuple[str, Reference], ...]) -> dict[str, str]:
    ids = library.identify([reference for _, reference in works])
    return {key: id for (key, _), id in zip(works, ids, strict=True) if id}
