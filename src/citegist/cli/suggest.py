import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citegist.cli.options import AsJson, EncoderName, LibraryFolder, WeightsFile, for_each, opened
from citegist.errors import InvalidArgument, UnreadableFile

if TYPE_CHECKING:
    from citegist.suggest.query import Answer, Query


def command(
    context: typer.Context,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT]", help="A passage. [CITE] marks the place; otherwise its end.")
    ] = None,
    queries: Annotated[Path | None, typer.Option(metavar="FILE", help="A JSON query a line; - is stdin.")] = None,
    top: Annotated[int, typer.Option(metavar="N", help="How many suggestions.")] = 5,
    method: Annotated[str, typer.Option(metavar="NAME", help="ranker, hybrid, bm25 or dense.")] = "ranker",
    chosen_context: Annotated[
        str,
        typer.Option(
            "--context", metavar="NAME", help="selected, sentence, paragraph, window-50, 2up1down or annotated-pno."
        ),
    ] = "selected",
    year: Annotated[str | None, typer.Option(metavar="YEARS", help="Only papers of 2019, 2015-2020 or 2015-.")] = None,
    exclude: Annotated[list[str] | None, typer.Option(metavar="ID", help="Leave this paper out.")] = None,
    weights: WeightsFile = None,
    json: AsJson = False,
    library: LibraryFolder = None,
    encoder: EncoderName = None,
) -> None:
    """Suggest papers to cite, each with its evidence.

    \b
    Examples:
      citegist suggest "Street trees cool the air at night [CITE]."
      citegist suggest --queries queries.jsonl --top 10 --json
    """
    from citegist.cli import terminal, views
    from citegist.shapes import as_json
    from citegist.suggest.query import Query

    text = " ".join(words or ())
    if bool(text.strip()) == bool(queries):
        raise InvalidArgument(
            'Give a passage in quotes, or --queries FILE: citegist suggest "Trees cool streets [CITE]."'
        )
    with opened(context, library, encoder) as papers:
        if not len(papers):
            terminal.note(views.EMPTY_LIBRARY)
        for unknown in (id for id in exclude or () if id not in papers):
            raise InvalidArgument(f"--exclude names {unknown}, which is no id in the library.")

        def answer(id: object, query: Query) -> None:
            query = replace(query, year=query.year or year, exclude=(*query.exclude, *(exclude or ())))
            found = papers.suggest(query, top=top, method=method, context=chosen_context, weights=weights)
            if json:
                terminal.write_json({"id": id, **as_json(found)})
                return
            if queries:
                terminal.say((query.text, "italic"))
            _print(found)

        if queries:
            for_each(_lines(queries), lambda line: answer(*_parse(*line)))
        else:
            answer(None, Query(text.encode(errors="replace").decode()))


def _lines(file: Path) -> Iterator[tuple[str, str]]:
    from citegist.readers.textfile import decode, read_text

    try:
        text = decode(sys.stdin.buffer.read()) if str(file) == "-" else read_text(file)
    except UnreadableFile as error:
        raise UnreadableFile(f"{file}: {error}") from error
    return ((f"{file}, line {number}", line) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def _parse(place: str, line: str) -> tuple[object, "Query"]:
    import msgspec

    from citegist.suggest.query import Query

    try:
        fields = {
            name: value for name, value in msgspec.json.decode(line, type=dict[str, Any]).items() if value is not None
        }
        if isinstance(fields.get("abstract"), list):
            fields["abstract"] = " ".join(map(str, fields["abstract"]))
        return fields.get("id"), msgspec.convert(fields, Query)
    except msgspec.DecodeError as error:
        raise UnreadableFile(f"{place}: {error}") from error


def _print(answer: "Answer") -> None:
    from citegist.cli.terminal import say
    from citegist.cli.views import missing_work, quotes
    from citegist.text.names import byline

    if answer.suggestions and not answer.fits:
        say(("Nothing in your library seems to fit. These come closest.", "yellow"))
        say()
    for rank, suggestion in enumerate(answer.suggestions, 1):
        chance = "" if suggestion.probability is None else f"{max(suggestion.probability, 0.01):.0%} likely"
        facts = " · ".join(filter(None, (byline(suggestion.authors, suggestion.year), chance)))
        say((suggestion.title or "(no title)", "bold"), indent=4, lead=f"{rank:>2}.")
        say((suggestion.id, "cyan"), f"  {facts}", indent=4)
        quotes((quote for quote in suggestion.evidence if quote.text != suggestion.title), 4, own=suggestion.id)
        say()
    if answer.outside:
        say(("Not in your library, but cited by your papers", "yellow"))
        say()
    for work in answer.outside:
        missing_work(work, "  •")
