"""A page is a list of blocks. A template writes it once; two layouts set it as text and HTML.

Blocks hold plain text, so whatever a user wrote stays text in both.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from adjudicator.reports.drawing import Drawing

MOST_APART = 3  # lines of an excerpt, beyond which they run on

Medium = Literal["mail", "text", "web"]
"""How a page will be set. A mail has both text and HTML."""


@dataclass(frozen=True)
class Block:
    kind: str
    text: str = ""
    lines: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    align: str = ""
    html: str = ""
    drawing: Drawing | None = None
    choices: Sequence[tuple[str, str]] = ()


def as_table(block: Block) -> Block:
    """Return options without their buttons, for wherever there are none."""
    if block.kind != "options":
        return block
    return Block("table", rows=[("", "It would"), *(row[:2] for row in block.rows)], align="rl")


def _one_line(text: object) -> str:
    return " ".join(str(text).split())


def _apart(texts: Iterable[object]) -> list[str]:
    return [_one_line(line) for text in texts for line in str(text).split("\n")]


@dataclass
class Page:
    """Templates know this as `page`. Text is given as an argument, or in a `call` block.

    By `medium`, a template can spare itself a drawing, or its twin in text, that will not be shown.
    """

    medium: Medium = "mail"
    title: str = ""
    blocks: list[Block] = field(default_factory=list)
    images: dict[str, bytes] = field(default_factory=dict)
    state: str = ""
    is_explained: Callable[[str], bool] = lambda topic: False
    explained: list[str] = field(default_factory=list)
    _spare: list[list[Block]] = field(default_factory=list)
    _top: int | None = None
    _below_board: int = 0
    _has_board_on_top: bool = False

    def _add(self, kind: str, text: str, caller: Callable[[], str] | None) -> str:
        block = Block(kind, _one_line(caller() if caller else text))
        if block.text and not (kind == "p" and self.blocks[-1:] == [block]):
            self.blocks.append(block)
        return ""

    def subject(self, text: str = "", caller: Callable[[], str] | None = None) -> str:
        self.title = _one_line(caller() if caller else text)
        return ""

    def status(self, text: str = "", caller: Callable[[], str] | None = None) -> str:
        """Say in a few words what sets this mail apart from others with its subject."""
        self.state = _one_line(caller() if caller else text)
        return ""

    def top(self) -> str:
        """Mark the place for what a reader must see first: how to answer, and then the board."""
        self._top = self._below_board = len(self.blocks)
        return ""

    def on_top(self, caller: Callable[[], str], below_board: bool = False) -> str:
        """Move what is written in this `call` block to that place, if there is one."""
        start = len(self.blocks)
        caller()
        if self._top is not None:
            moved, self.blocks[start:] = self.blocks[start:], []
            at = self._below_board if below_board else self._top
            self.blocks[at:at] = moved
            self._top += 0 if below_board else len(moved)
            self._below_board += len(moved)
        return ""

    def only_top(self, caller: Callable[[], str]) -> str:
        """Keep only what this `call` block would put above the board, and explain nothing in it."""
        is_explained, self.is_explained = self.is_explained, lambda topic: True
        self.top()
        caller()
        del self.blocks[self._top :]
        self._top, self.is_explained = None, is_explained
        return ""

    def spare(self, caller: Callable[[], str]) -> str:
        """Mark what is written in this `call` block as a part that the page can do without."""
        start = len(self.blocks)
        caller()
        self._spare.append(self.blocks[start:])
        return ""

    def fit(self, lines: int, caller: Callable[["Page"], str]) -> str:
        """Drop spare parts, the last first, until this `call` block sets it in so many lines."""
        while self._spare and len(caller(self.for_text()).strip().splitlines()) > lines:
            dropped = {id(block) for block in self._spare.pop()}
            self.blocks = [block for block in self.blocks if id(block) not in dropped]
        return ""

    def for_text(self) -> "Page":
        """Return the page without what only HTML can show."""
        shown = (one for one in self.blocks if one.lines or not (one.choices or one.drawing))
        return replace(self, blocks=[*map(as_table, shown)])

    def _add_figure(self, block: Block) -> str:
        """Add a picture. The first one is the board."""
        if self._top is None or self._has_board_on_top:
            self.blocks.append(block)
        else:
            self.blocks.insert(self._top, block)
            self._below_board, self._has_board_on_top = self._below_board + 1, True
        return ""

    def explains(self, topic: str) -> bool:
        """Return whether to explain a rule: only once to each reader in each game."""
        if topic not in self.explained and not self.is_explained(topic):
            self.explained.append(topic)
        return topic in self.explained

    def lead(self, text: str = "", caller: Callable[[], str] | None = None) -> str:
        """Say what is wanted of the reader."""
        return self._add("lead", text, caller)

    def heading(self, text: str = "", caller: Callable[[], str] | None = None) -> str:
        return self._add("heading", text, caller)

    def subheading(self, text: str = "", caller: Callable[[], str] | None = None) -> str:
        return self._add("subheading", text, caller)

    def p(self, text: str = "", caller: Callable[[], str] | None = None) -> str:
        return self._add("p", text, caller)

    def small(self, text: str = "", caller: Callable[[], str] | None = None) -> str:
        return self._add("small", text, caller)

    def item(self, text: str = "", caller: Callable[[], str] | None = None) -> str:
        """Add one point of a list."""
        return self._add("item", text, caller)

    def orders(self, lines: Iterable[object]) -> str:
        """Add lines that can be copied into a reply as they are."""
        self.blocks.append(Block("orders", lines=_apart(lines)))
        return ""

    def quote(self, lines: Iterable[object]) -> str:
        """Add what someone wrote, marked as a quote, so that it can never come back as an order."""
        self.blocks.append(Block("quote", lines=_apart(lines)))
        return ""

    def excerpt(self, lines: Sequence[str], most: int | None = None) -> str:
        """Quote lines of the reader's mail in little room, and cut them after `most` characters."""
        text = (" / " if len(lines) > MOST_APART else "\n").join(lines)
        if most and len(text) > most:
            text = f"{text[:most]}..."
        return self.quote([text]) if text else ""

    def table(self, rows: Iterable[Iterable[object]], align: str) -> str:
        """Add a table, whose first row is the head. `align` has `l` or `r` for each column."""
        cells = [[_one_line(cell) for cell in row] for row in rows]
        self.blocks.append(Block("table", rows=cells, align=align))
        return ""

    def figure(self, text: str) -> str:
        """Add something that is drawn in letters, and keeps its spaces."""
        return self._add_figure(Block("figure", lines=text.strip("\n").split("\n")))

    def picture(self, drawing: Drawing, description: str, text: str = "") -> str:
        """Add a picture, with a `description` for those who see none, and `text` for plain mail."""
        lines = text.strip("\n").split("\n") if text else []
        return self._add_figure(Block("figure", _one_line(description), lines, drawing=drawing))

    def copy(self, text: str, html: str, images: Mapping[str, bytes]) -> str:
        """Add an earlier mail of ours, with its pictures by their content ids."""
        self.images |= images
        self.blocks.append(Block("figure", lines=text.strip("\n").split("\n"), html=html))
        return ""

    def choices(self, text: str, choices: Iterable[tuple[object, object]]) -> str:
        """Add buttons, each a label and the reply that it opens. Only a mail's HTML has them."""
        if buttons := [(_one_line(label), str(reply)) for label, reply in choices]:
            self.blocks.append(Block("choices", _one_line(text), choices=buttons))
        return ""

    def options(self, options: Iterable[tuple[object, object, object]]) -> str:
        """Add options, each a label, what it would do, and the reply of its button, if any."""
        rows = [
            (_one_line(label), _one_line(text), str(reply or "")) for label, text, reply in options
        ]
        if rows:
            self.blocks.append(Block("options", rows=rows))
        return ""

    def link(self, text: str, url: str) -> str:
        self.blocks.append(Block("link", _one_line(text), [url]))
        return ""
