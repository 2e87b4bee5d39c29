from itertools import groupby

import typer

from citegist.cli.options import AsJson, LibraryFolder, opened

_HEADINGS = {
    "duplicate": "Suspected duplicates",
    "moved-file": "Files that have moved or gone",
    "missing-pdf": "Attached PDFs that were not found",
    "stale-cache": "Stale caches",
    "no-text": "Papers with no text and no abstract",
}
_SHOWN = 15


def command(context: typer.Context, json: AsJson = False, library: LibraryFolder = None) -> None:
    """Report what is wrong with the library, and the fixes.

    Looks for suspected duplicates, moved and missing files, stale caches and papers with no text.

    \b
    Example:
      citegist doctor
    """
    from citegist.cli.terminal import counted, say, write_json

    with opened(context, library) as papers:
        ailments = papers.doctor()
        if json:
            for ailment in ailments:
                write_json(ailment)
            return
        say(f"{papers.folder}: {counted(len(papers), 'paper')}.", "" if ailments else " Nothing is wrong.")
    for kind, group in groupby(ailments, lambda ailment: ailment.kind):
        found = list(group)
        one_fix = len({ailment.fix for ailment in found}) == 1
        say()
        say((f"{_HEADINGS[kind]}: {len(found):,}", "bold"))
        for ailment in found[:_SHOWN]:
            say(ailment.subject, indent=2)
            if not one_fix:
                say((ailment.fix, "green"), indent=4)
        if len(found) > _SHOWN:
            say((f"and {len(found) - _SHOWN:,} more; --json lists them all", "dim"), indent=2)
        if one_fix:
            say((found[0].fix, "green"), indent=2)
