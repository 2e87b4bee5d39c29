from pathlib import Path
from typing import Annotated

import typer

from citegist.cli.options import LibraryFolder, for_each, opened


def command(
    context: typer.Context,
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Only these papers.")] = None,
    format: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="bibtex, ris, csl, jsonl or graphml. Default: by FILE's ending, or bibtex."),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE whatever it holds.")] = False,
    library: LibraryFolder = None,
) -> None:
    """Write papers as BibTeX, RIS, CSL JSON, JSON Lines or GraphML.

    Your own entries keep every field. A PDF's entry is completed from the references that cite it, and flagged
    while it lacks something.

    \b
    Examples:
      citegist export -o library.bib
      citegist export lee2020 kim2017 --format ris
    """
    from citegist.cli.terminal import clean, counted, note, out, write_bytes

    with opened(context, library) as papers:
        known = [id for id in ids or () if id in papers]
        if known or not ids:
            result = papers.export(*known, format=format, file=output, force=force)
            text = "\n".join(map(clean, result.text.split("\n"))) if out.is_terminal else result.text
            write_bytes(text.encode())
            if not result.papers:
                note("The library is empty. Add papers with `citegist add FOLDER`.")
            elif output:
                note(f"Wrote {counted(result.papers, 'paper')} to {output}.")

        def explain(unknown: str) -> None:
            papers.entry(unknown)

        for_each((id for id in ids or () if id not in known), explain)
