import gc
import os
from typing import Annotated

import typer

from citegist.cli.options import LibraryFolder


def command(
    context: typer.Context,
    library: LibraryFolder = None,
    append_to: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The .bib for new entries, from the draft's folder. Default: the draft's."),
    ] = None,
    sync_every: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, help="How often to look at Zotero and folders; 0 for never.")
    ] = 15,
    # Many editors add this to whatever server they start.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,
) -> None:
    """Suggest citations inside an editor.

    A language server on standard input and output, for LaTeX, Markdown, Quarto and Typst. Your editor starts it;
    docs/editors.md has the set-ups.

    \b
    Example:
      citegist lsp --append-to extra.bib
    """
    # The arrays are small, and idle threads that spin would take a core from the editor.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage. Collection starts again once the models are loaded.
    gc.disable()
    from citegist.lsp.background import Background, load_readers

    # Its process does its imports while this one does its own.
    reader = Background(timeout=120, warm_up=load_readers)
    from citegist.lsp.server import serve
    from citegist.lsp.session import Settings

    serve(Settings(library or context.obj, append_to, sync_every), reader)
