"""Finds the faults in a club's own example sentences."""

from collections.abc import Iterator
from pathlib import Path

from jinja2.nodes import Macro

from adjudicator.engine.registry import all_games
from adjudicator.judge.asking import examples, filling
from adjudicator.reports.render import Renderer


def files(folder: Path) -> dict[Path, str | None]:
    """Return the files of examples in a folder of templates, each with its game."""
    return {
        Path(str(file)): game
        for game in (None, *all_games())
        for file in examples.files_in(folder / (game or "examples"), game)
    }


def faults(folder: Path, renderer: Renderer) -> Iterator[str]:
    for file, game in files(folder).items():
        book = examples.Book()
        try:
            book.add(file.read_text("utf-8-sig"), game)
        except UnicodeDecodeError:
            yield f"{file} is not UTF-8 text"
            continue
        if not (book.intents or book.same or book.skip):
            yield f"{file} has no heading, such as 'do: pause'"
        for intent in book.intents.values():
            forms = intent.name.split(" | ") if intent.kind == examples.DO else []
            if not all(map(filling.command_of, forms)):
                yield f"{file}: '{intent.name}' is not a command"
            if intent.is_question and not _has_macro(intent, game, renderer):
                where = f"{game or 'mail'}/{intent.file}.j2"
                yield f"{file}: no macro in {where} answers '{intent.name}'"


def _has_macro(intent: examples.Intent, game: str | None, renderer: Renderer) -> bool:
    templates = renderer.templates
    assert templates.loader
    for folder in ("mail", *([game] if game else all_games())):
        source = templates.loader.get_source(templates, f"{folder}/{intent.file}.j2")[0]
        if any(macro.name == intent.name for macro in templates.parse(source).find_all(Macro)):
            return True
    return False
