"""A page is a list of blocks. A template writes it once; two layouts set it as text and HTML.

Blocks hold plain text, so whatever a user wrote stays text in both.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from adjudicator.reports.drawing import Drawing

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
    _top: int | None = None
    _below_board: int = 0
    _has_board_on_top: bool = False

    def _add(self, kind: str, text: str, caller: Callable[[], str] | None) -> str:
        if text := _one_line(caller() if caller else text):
            self.blocks.append(Block(kind, text))
        return ""

    def subject(self, text: str = "", caller: Callable[[], str] | None = None) -> str:
        self.title = _one_line(caller() if caller else text)
        return ""

    def status(self, text: str = "", caller: Callable[[], str] | None = None) -> str:
        """What sets this mail apart from others with its subject, in a few words."""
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

    def _add_figure(self, block: Block) -> str:
        """The first one is the board."""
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
        """What is wanted of the reader."""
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
        """One point of a list."""
        return self._add("item", text, caller)

    def orders(self, lines: Iterable[object]) -> str:
        """Lines that can be copied into a reply as they are."""
        self.blocks.append(Block("orders", lines=[_one_line(line) for line in lines]))
        return ""

    def quote(self, lines: Iterable[object]) -> str:
        """What someone wrote. It is marked as a quote, so it can never come back as an order."""
        self.blocks.append(Block("quote", lines=[_one_line(line) for line in lines]))
        return ""

    def table(self, rows: Iterable[Iterable[object]], align: str) -> str:
        """The first row is the head. `align` has `l` or `r` for each column."""
        cells = [[_one_line(cell) for cell in row] for row in rows]
        self.blocks.append(Block("table", rows=cells, align=align))
        return ""

    def figure(self, text: str) -> str:
        """Add something that is drawn in letters, and keeps its spaces."""
        return self._add_figure(Block("figure", lines=text.strip("\n").split("\n")))

    def picture(self, drawing: Drawing, description: str, text: str = "") -> str:
        """`description` serves readers who see no pictures, and `text` those who see no HTML."""
        lines = text.strip("\n").split("\n") if text else []
        return self._add_figure(Block("figure", _one_line(description), lines, drawing=drawing))

    def copy(self, text: str, html: str, images: Mapping[str, bytes]) -> str:
        """An earlier mail of ours, with its pictures by their content ids."""
        self.images |= images
        self.blocks.append(Block("figure", lines=text.strip("\n").split("\n"), html=html))
        return ""

    def choices(self, text: str, choices: Iterable[tuple[object, object]]) -> str:
        """Buttons, each a label and the reply that it opens. Only a mail's HTML has them."""
        if buttons := [(_one_line(label), str(reply)) for label, reply in choices]:
            self.blocks.append(Block("choices", _one_line(text), choices=buttons))
        return ""

    def options(self, options: Iterable[tuple[object, object, object]]) -> str:
        """Each is a short label, what it would do, and the reply that its button opens, if any."""
        rows = [
            (_one_line(label), _one_line(text), str(reply or "")) for label, text, reply in options
        ]
        if rows:
            self.blocks.append(Block("options", rows=rows))
        return ""

    def link(self, text: str, url: str) -> str:
        self.blocks.append(Block("link", _one_line(text), [url]))
        return ""
