"""Finds the templates and runs them."""

import logging
import re
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from hashlib import sha256
from importlib.resources.abc import Traversable
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple
from urllib.parse import quote

from cachetools import LRUCache, cachedmethod
from jinja2 import FunctionLoader, StrictUndefined, TemplateSyntaxError

from adjudicator.engine.game import AnyGame, Event, Refusal, View
from adjudicator.engine.registry import all_games, find_game
from adjudicator.engine.words import counted, listed, money
from adjudicator.reports import text
from adjudicator.reports.cells import table
from adjudicator.reports.compiled import bytecode_cache
from adjudicator.reports.drawing import SEAT_COLOURS, Drawing, short_names
from adjudicator.reports.page import Medium, Page, as_table
from adjudicator.reports.png import png
from adjudicator.reports.quick import QuickEnvironment
from adjudicator.reports.svg import svg
from adjudicator.reports.web_rows import web_rows

log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parents[1]
# A wheel has the templates inside the package, and a checkout beside it.
BUILT_IN = next(filter(Path.is_dir, (_PACKAGE / "templates", _PACKAGE.parent / "templates")))
_TRIMMED = re.compile(r"^ +(?=\{%)|(?<=%\})\n", re.MULTILINE)  # what Jinja drops around a tag
REMEMBERED_FRAMES = 2_500  # of replay pages: about 8 MB, and enough for any one game's last page


class Rendered(NamedTuple):
    """`images` gives the PNGs that `html` shows, by their content ids, once they are encoded."""

    subject: str
    text: str
    html: str
    images: Callable[[], dict[str, bytes]]


def mailto(address: str, subject: str, body: str) -> str:
    """Return a link that opens a mail. Escapes are in lower case, lest `%2C` pass for a tile."""
    body = body.replace("\n", "\r\n")
    return f"mailto:{_escaped(address, '@')}?subject={_escaped(subject)}&body={_escaped(body)}"


def _escaped(text: str, safe: str = ",:") -> str:
    return re.sub("%[0-9][A-F]|%[A-F].", lambda escape: escape[0].lower(), quote(text, safe))


def _source(overrides: Path | None, name: str) -> tuple[str, str, None] | None:
    """Return a template's text and path: the club's, or the game's, or that in `any-game/`."""
    folder, _, file = name.partition("/")
    places: list[Traversable | None] = [BUILT_IN / name, overrides and overrides / name]
    if game := all_games().get(folder):
        own = game.info.templates
        places = [BUILT_IN / "any-game" / file, own and own / file, *places]
    found = [place for place in places if place and place.is_file()]
    if not found:
        return None
    *general, text = (place.read_text("utf-8-sig") for place in found)
    if file in ("words.j2", "answers.j2", "glossary.j2"):
        # It replaces only the macros that it has. The others share its first line, so that an
        # error names the right line.
        text = " ".join([*(_TRIMMED.sub("", one).replace("\n", " ") for one in general), text])
    return text, str(found[-1]), None


class Renderer:
    """A file in `overrides` takes the place of the built-in template of the same name."""

    def __init__(self, overrides: Path | None = None) -> None:
        self.templates = QuickEnvironment(
            loader=FunctionLoader(partial(_source, overrides)),
            autoescape=lambda name: any(kind in (name or "") for kind in (".html", ".svg", ".xml")),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=bytecode_cache(),
            extensions=["jinja2.ext.do"],
        )
        self.templates.filters.update(
            money=money,
            listed=listed,
            counted=counted,
            table=table,
            web_rows=web_rows,
            wrap=text.wrap,
            columns=text.columns,
        )
        self.templates.globals.update(
            game_options=lambda name, stored: find_game(name).info.options.of(stored),
            drawing=Drawing,
            svg=svg,
            short_names=short_names,
            seat_colours=SEAT_COLOURS,
        )
        self.templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
        self.memo, self._lock = LRUCache[Hashable, Any](REMEMBERED_FRAMES), Lock()
        self._overrides = overrides
        self.folders = (BUILT_IN, overrides) if overrides else (BUILT_IN,)
        if overrides:
            self._check(overrides)

    def _check(self, overrides: Path) -> None:
        for file in overrides.rglob("*.j2"):
            try:
                self.templates.get_template(file.relative_to(overrides).as_posix())
            except TemplateSyntaxError as error:
                raise Refusal(f"{file}, line {error.lineno}: {error.message}") from None
            except UnicodeDecodeError:
                raise Refusal(f"{file} is not UTF-8 text. Save it as UTF-8.") from None

    @cachedmethod(lambda self: self.memo, lambda _, key, __: key, lambda self: self._lock)
    def remembered(self, key: Hashable, make: Callable[[], Any]) -> Any:
        """Return what `make` gives, or gave before. The key stands for all that it depends on."""
        return make()

    def page(self, template: str, medium: Medium = "mail", /, **facts: Any) -> Page:
        return self.fill(Page(medium), template, facts)

    def fill(self, page: Page, template: str, facts: dict[str, Any]) -> Page:
        self.templates.get_template(template).render(facts, page=page)
        return page

    def tell(self, game: AnyGame, view: View, events: Sequence[Event]) -> str:
        """Return events as sentences. A faulty override must not stop a master's correction."""
        try:
            words: Any = self.templates.get_template(f"{game.info.name}/words.j2").module
            return " ".join(" ".join(words.tell(event, view) for event in events).split())
        except Exception:
            if self._overrides is None:
                raise
            log.exception("%s/words.j2 failed, so the built-in one is used.", game.info.name)
            return Renderer().tell(game, view, events)

    def text(self, page: Page) -> str:
        layout = self.templates.get_template("mail/layout.txt.j2")
        return layout.render(page=page.for_text()).strip("\n") + "\n"

    def fragment(self, page: Page) -> str:
        """Return the page as HTML for the archive's style sheet, with its pictures as SVG."""
        return self.templates.get_template("archive/blocks.html.j2").render(
            page=replace(page, blocks=[*map(as_table, page.blocks)])
        )

    def mail(self, page: Page, reply_to: str, key: str) -> Rendered:
        if page.medium == "text":
            return Rendered(page.title, self.text(page), "", dict)
        drawn = dict[str, Future[bytes]]()
        # With "Re:", the subject is not read for orders.
        subject = "Re: " + re.sub(r"^\[(.*?)\]", r"\1:", page.title)

        def embed(drawing: Drawing) -> str:
            name = f"{sha256(f'{key} {len(drawn)}'.encode()).hexdigest()[:20]}@adjudicator"
            drawn[name] = png(drawing)
            return f"cid:{name}"

        def images() -> dict[str, bytes]:
            return page.images | {name: content.result() for name, content in drawn.items()}

        html = self.templates.get_template("mail/layout.html.j2").render(
            page=page,
            embed=embed,
            reply=lambda lines: mailto(reply_to, subject, f"{lines}\n\n{key}\n"),
        )
        return Rendered(page.title, self.text(page), html, images)
