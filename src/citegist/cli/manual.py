"""The command reference, made from the commands themselves."""

import inspect
from collections.abc import Iterator
from typing import Any

from typer.main import get_command

from citegist.cli import COMMANDS, application

_INTRODUCTION = """# Commands

- `--library DIR` names the library, before or after the command. The default is `$CITEGIST_LIBRARY`, else your data \
folder.
- `--json` writes JSON Lines in UTF-8, and nothing else, to standard output. Progress, warnings and errors go to \
standard error.
- The exit status is 0 when all is done, 1 when some input failed and the rest was done, and 2 for wrong usage.
"""


def manual() -> str:
    return "\n".join([_INTRODUCTION, *_sections("", get_command(application(COMMANDS)))])


def _sections(name: str, command: Any) -> Iterator[str]:
    if hasattr(command, "commands"):
        for word, below in command.commands.items():
            yield from _sections(f"{name} {word}".strip(), below)
        return
    arguments = [given.metavar or given.name.upper() for given in command.params if given.param_type_name == "argument"]
    options = [given for given in command.params if given.param_type_name == "option" and given.name != "library"]
    about = " ".join(inspect.cleandoc(command.help).partition("\b")[0].split())
    yield f"## {' '.join([name, *arguments])}\n\n{about}\n"
    if options:
        yield "| Option | Meaning |\n| --- | --- |\n" + "".join(map(_row, options))


def _row(option: Any) -> str:
    usage = option.opts[0] if option.is_flag else f"{option.opts[0]} {option.metavar or 'VALUE'}"
    default = f" Default: {option.default}." if option.default and not option.is_flag else ""
    return f"| `{usage}` | {option.help or ''}{' Required.' * option.required}{default} |\n"


if __name__ == "__main__":
    print(manual(), end="")
