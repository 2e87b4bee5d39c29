import shutil
from math import log

import numpy as np
import pytest
from support import citing, paper

from citegist.index.fields import Field
from citegist.index.index import Index
from citegist.progress import silent
from citegist.store.database import FILE_NAME, Database
from citegist.store.papers import load_heads
from citegist.text.terms import terms


def scores(folder, field, text):
    database = Database(folder)
    index, wanted = Index.open(database, "papers", silent), np.unique(terms(text))
    values = index.matches(field, wanted).scores(np.ones(len(wanted), np.float32), index.size)
    heads = load_heads(database, index.nodes.tolist())
    database.close()
    return {heads[node].id: float(value) for node, value in zip(index.nodes, values, strict=True)}


def test_bm25_by_hand(library, add_papers):
    add_papers(paper("a", "Trees shade trees"), paper("b", "The roofs"), paper("c", "Tree roots"))
    rarity = log(1 + (3 - 2 + 0.5) / (2 + 0.5))
    assert scores(library.folder, Field.TITLE, "a tree") == pytest.approx(
        {"a": rarity * 2 / (2 + 1.2 * (0.4 + 0.6 * 3 / 2)), "b": 0, "c": rarity / (1 + 1.2)}
    )


def test_scores_do_not_depend_on_history(library, add_papers):
    for number in range(5):
        add_papers(citing(f"p{number}", f"Trees {'and roofs ' * number}", f"Shade of {number} trees.", "p0", "p1"))
    library.remove("p2")
    lived = [scores(library.folder, field, "shade trees roofs") for field in Field]
    library.close()
    shutil.rmtree(library.folder / "cache")
    assert lived == [pytest.approx(scores(library.folder, field, "shade trees roofs")) for field in Field]
    assert lived[Field.PROFILE]["p0"] > 0


def test_a_cache_from_after_a_backup_is_not_trusted(library, add_papers, tmp_path):
    add_papers(paper("a", "Trees"))
    library.close()
    shutil.copy(library.folder / FILE_NAME, tmp_path / "backup")
    add_papers(paper("b", "Roofs"))
    library.close()
    shutil.copy(tmp_path / "backup", library.folder / FILE_NAME)
    add_papers(paper("c", "Parks"), paper("d", "Ponds"))
    assert set(scores(library.folder, Field.TITLE, "roofs")) == {"a", "c", "d"}
    assert library.search("roofs") == []
