from pathlib import Path
from typing import Annotated

import typer

from citegist.cli.options import LibraryFolder, Ray, opened


def command(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files and folders.", readable=False)],
    attachments: Annotated[Path | None, typer.Option(metavar="DIR", help="Where entries' PDFs have moved.")] = None,
    collection: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this Zotero collection.")] = None,
    tag: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only Zotero items with this tag.")] = None,
    library: LibraryFolder = None,
    ray: Ray = None,
) -> None:
    """Add files and folders to the library.

    Reads PDF, BibTeX, RIS, MEDLINE, CSL JSON, a Zotero data folder, JATS, TEI, S2ORC, SSN, JSON Lines,
    LaTeX (also an Overleaf zip), Markdown, Quarto, Typst, docx and plain text. A second run skips what is unchanged.

    \b
    Examples:
      citegist add ~/papers
      citegist add references.bib --attachments ~/Dropbox/pdfs
      citegist add ~/Zotero --collection Thesis
    """
    from citegist.cli.terminal import note
    from citegist.cli.views import finish_import

    with opened(context, library, ray=ray) as papers:
        try:
            report = papers.add(*paths, attachments=attachments, collections=collection or (), tags=tag or ())
        except KeyboardInterrupt:
            note("Stopped. The same command, or `citegist sync`, goes on from here.")
            raise
        finish_import(report)
