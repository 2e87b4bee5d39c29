import typer

from citegist.cli.options import LibraryFolder, Ray, opened


def command(context: typer.Context, library: LibraryFolder = None, ray: Ray = None) -> None:
    """Pick up new and changed files, and Zotero's trash.

    Looks again at every file and folder that was ever added. Papers that you removed stay out.

    \b
    Example:
      citegist sync
    """
    from citegist.cli.views import finish_import

    with opened(context, library, ray=ray) as papers:
        finish_import(papers.sync())
