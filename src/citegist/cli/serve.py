from typing import Annotated

import typer

from citegist.cli.options import LibraryFolder


def command(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="Default: 8642, or the next that is free.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Whether to open the page.")] = True,
    library: LibraryFolder = None,
) -> None:
    """Read, write and explore in a browser.

    The page is served to this computer alone, and keeps up with the files and folders that were added.

    \b
    Examples:
      citegist serve
      citegist serve --port 9000 --no-browser
    """
    from citegist.cli.terminal import note, reporting
    from citegist.web.serving import listen, serve

    with reporting(), listen(port) as listener:
        serve(library or context.obj, listener, browser, lambda url: note(f"citegist is at {url} (Ctrl+C stops it)."))
