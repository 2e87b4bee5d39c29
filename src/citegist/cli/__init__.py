"""The command line: a module per command, its docstring the help. Heavy imports wait until a command runs."""

import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

import typer

from citegist.cli.options import LibraryFolder
from citegist.errors import CitegistError, InvalidArgument

COMMANDS = (
    *("add", "sync", "summarize", "suggest", "check"),
    *("list", "show", "search", "related", "missing"),
    *("edit", "merge", "split", "remove", "doctor", "encode"),
    *("serve", "highlight"),
    *("export", "enrich"),
    *("lsp", "train", "eval"),
)


def application(words: Collection[str]) -> typer.Typer:
    """Only the commands among the words get their options: building them all would be a third of `--help`."""
    app = typer.Typer(
        callback=citegist,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in COMMANDS:
        module = importlib.import_module(f"citegist.cli.{name}")
        group = getattr(module, "commands", None)
        if name not in words:
            app.command(name, help=group.info.help if group else module.command.__doc__)(lambda: None)
        elif group:
            app.add_typer(group, name=name)
        else:
            app.command(name)(module.command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"citegist {version('citegist')}")
        raise typer.Exit


def citegist(
    context: typer.Context,
    library: LibraryFolder = None,
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """Summaries and citation suggestions from your own papers, offline.

    \b
    Examples:
      citegist add ~/papers
      citegist summarize paper.pdf
      citegist suggest "Street trees cool the air at night [CITE]."
    """
    context.obj = library


def main() -> None:
    # Loading modules and reading papers make many objects and few cycles, so the collector mostly finds nothing.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        application(sys.argv[1:])(prog_name="citegist")
    except (CitegistError, OSError) as error:
        if os.environ.get("CITEGIST_DEBUG"):
            raise
        from citegist.cli.terminal import complain

        complain(_described(error))
        sys.exit(2 if isinstance(error, InvalidArgument) else 1)


def _described(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{Path(error.filename)}: {error.strerror}" if error.filename else error.strerror
    return str(error)
