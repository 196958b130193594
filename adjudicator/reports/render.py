"""Finds the templates and runs them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError

from adjudicator.games.protocol import AnyGame, Event, Refusal, View
from adjudicator.games.words import counted, listed, money
from adjudicator.reports import text
from adjudicator.reports.page import Page

_PACKAGE = Path(__file__).parents[1]
# A wheel has the templates inside the package, and a checkout beside it.
BUILT_IN = next(filter(Path.is_dir, (_PACKAGE / "templates", _PACKAGE.parent / "templates")))


class Rendered(NamedTuple):
    subject: str
    text: str
    html: str


def mailto(address: str, subject: str, body: str) -> str:
    fields = {"subject": subject, "body": body.replace("\n", "\r\n")}
    return f"mailto:{quote(address, safe='@')}?{urlencode(fields, quote_via=quote)}"


class Renderer:
    """A file in `overrides` takes the place of the built-in template of the same name."""

    def __init__(self, overrides: Path | None = None) -> None:
        self.templates = Environment(
            loader=FileSystemLoader([*filter(None, [overrides]), BUILT_IN], encoding="utf-8-sig"),
            autoescape=lambda name: ".html" in (name or "") or ".svg" in (name or ""),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            extensions=["jinja2.ext.do"],
        )
        self.templates.filters.update(
            money=money, listed=listed, counted=counted, wrap=text.wrap, columns=text.columns
        )
        self.templates.globals["mailto"] = mailto
        if overrides:
            self._check(overrides)

    def _check(self, overrides: Path) -> None:
        for file in overrides.rglob("*.j2"):
            try:
                self.templates.get_template(file.relative_to(overrides).as_posix())
            except TemplateSyntaxError as error:
                raise Refusal(f"{file}, line {error.lineno}: {error.message}") from None

    def page(self, template: str, /, **facts: Any) -> Page:
        page = Page()
        self.templates.get_template(template).render(facts, page=page)
        return page

    def tell(self, game: AnyGame, view: View, events: Sequence[Event]) -> str:
        """Events as sentences."""
        words: Any = self.templates.get_template(f"{game.name}/words.j2").module
        return " ".join(" ".join(words.tell(event, view) for event in events).split())

    def text(self, page: Page) -> str:
        return (
            self.templates.get_template("mail/layout.txt.j2").render(page=page).strip("\n") + "\n"
        )

    def mail(self, page: Page, reply_to: str, key: str) -> Rendered:
        layout = self.templates.get_template("mail/layout.html.j2")
        html = layout.render(page=page, reply_to=reply_to, key=key)
        return Rendered(page.title, self.text(page), html)
