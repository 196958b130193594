"""HTML to the lines that its reader sees, with `>` before those in a quote.

It is one pass with a stack. HTML5 parsers repair bad nesting in quadratic time and memory, and
`html.parser` is quadratic on unfinished tags; a sender could stall the judge with either.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from html import unescape
from typing import NamedTuple

from adjudicator.mail.parse import limits, styles

LONGEST_STYLES = 200_000  # characters that are read of one style sheet

_BLOCKS = frozenset(
    "address article aside blockquote caption center dd div dl dt figcaption figure footer h1 h2 "  # noqa: SIM905
    "h3 h4 h5 h6 header hr li main nav ol p pre section table tr ul".split()
)
_EMPTY = frozenset("area base br col embed hr img input link meta source wbr".split())  # noqa: SIM905
_RAW_TEXT = {tag: re.compile(f"</{tag}", re.I) for tag in ("script", "style", "title")}
# A tag that ends the element before it, whose end tag may be left out.
_ENDS = {"li": ("li",), "td": ("td", "th"), "th": ("td", "th"), "tr": ("td", "th", "tr")}
# Text that is struck out is an order taken back.
_UNSEEN = frozenset(("template", "xml", "s", "strike", "del"))
# What an editor's indent button writes. A real quote has a class, a type or a bar at its side.
_INDENT = re.compile(
    r"\s*+style=.margin: ?0(px)? 0(px)? 0(px)? 40px; ?border: ?(none|medium)[^-]*$"
)

# Every branch takes what it has looked at, even at the end of the text, so nothing is read twice.
_TOKEN = re.compile(
    r"<!--(?:-?>|.*?(?:--!?>|\Z))|<[!?][^>]*+>?"
    r"""|<(/?)([a-z][^\s/>]*+)((?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+)>?""",
    re.DOTALL | re.IGNORECASE,
)
_HUGE_NUMBER = re.compile(r"&#[0-9]{9,}")


class Look(NamedTuple):
    """An open element, and how the text in it is shown."""

    tag: str = ""
    quoted: bool = False
    unseen: bool = False
    keeps_breaks: bool = False
    invisible: bool = False
    tiny: bool = False

    @property
    def is_shown(self) -> bool:
        return not (self.unseen or self.invisible or self.tiny)

    def inside(self, tag: str, attributes: str, rules: Mapping[str, styles.Style]) -> "Look":
        style = styles.style_of(tag, styles.attributes_of(attributes), rules) if attributes else {}
        visibility, size = style.get("visibility"), style.get("font-size")
        return Look(
            tag,
            self.quoted or (tag == "blockquote" and not _INDENT.match(attributes[:200])),
            self.unseen or tag in _UNSEEN or (bool(style) and styles.removes(style)),
            self.keeps_breaks
            or tag == "pre"
            or style.get("white-space", "").startswith(("pre", "break-spaces")),
            visibility in ("hidden", "collapse") if visibility else self.invisible,
            styles.is_zero(size) if size else self.tiny,
        )


class Page(NamedTuple):
    """`all_text` has what is hidden or struck out too."""

    lines: list[str]
    all_text: str


def _tokens(html: str) -> Iterator[tuple[str, str, str]]:
    """Yield the text before each tag, the tag (`/p` for an end), and its attributes or styles."""
    at = 0
    while token := _TOKEN.search(html, at):
        text, at, tag = html[at : token.start()], token.end(), (token[2] or "").lower()
        if tag in _RAW_TEXT and not token[1]:
            end = _RAW_TEXT[tag].search(html, at)
            start, at = at, end.start() if end else len(html)
            yield text, "style" if tag == "style" else "", html[start:at].lower()
        else:
            yield text, (token[1] or "") + tag, (token[3] or "").lower() if tag != "img" else ""
    yield html[at:], "", ""


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.texts: list[str] = []
        self.rules: dict[str, styles.Style] = {}
        self._line: list[str] = []
        self._quoted, self._size = False, 0
        self._stack, self._open = [Look()], Counter[str]()

    def text(self, text: str) -> None:
        self._size += len(text)
        limits.at_most(limits.MOST_CHARACTERS, self._size, "characters of text")
        look, text = self._stack[-1], unescape(_HUGE_NUMBER.sub("", text))
        self.texts.append(text)
        if not look.is_shown:
            return
        for at, piece in enumerate(text.split("\n") if look.keeps_breaks else [text]):
            if at:
                self.end_line(even_if_empty=True)
            self._line.append(piece)
            self._quoted = look.quoted if piece.strip() else self._quoted

    def end_line(self, even_if_empty: bool = False) -> None:
        text = " ".join("".join(self._line).split())
        if text or even_if_empty:
            self.lines.append(f"> {text}" if self._quoted and text else text)
        self._line.clear()

    def start(self, tag: str, attributes: str) -> None:
        ended = _ENDS.get(tag, ())
        if tag in _BLOCKS or tag in _ENDS:
            ended += ("p",)
        while self._stack[-1].tag in ended:
            self.end(self._stack[-1].tag)
        look = self._stack[-1].inside(tag, attributes, self.rules)
        if not look.unseen and (tag in _BLOCKS or tag == "br"):
            self.end_line(even_if_empty=tag == "br")
        elif tag in ("td", "th"):
            self._line.append(" ")
        if tag not in _EMPTY:
            self._stack.append(look)
            self._open[tag] += 1
            limits.at_most(limits.DEEPEST_TAG, len(self._stack) - 1, "levels of HTML")

    def end(self, tag: str) -> None:
        """Close a tag. A stray inline one, such as `</font>`, never ends a quote."""
        is_inline = tag not in _BLOCKS and tag not in _ENDS
        while self._open[tag]:
            look = self._stack[-1]
            if is_inline and look.tag in _BLOCKS:
                return
            self._stack.pop()
            self._open[look.tag] -= 1
            if look.tag in _BLOCKS and not look.unseen:
                self.end_line()
            if look.tag == tag:
                return


def read_html(html: str) -> Page:
    """Read HTML into lines. Raise `Unreadable` past a limit."""
    writer = _Writer()
    for count, (text, tag, attributes) in enumerate(_tokens(html)):
        limits.at_most(limits.MOST_TAGS, count, "HTML tags")
        if text:
            writer.text(text)
        if tag == "style":
            writer.rules.update(styles.class_rules(attributes[:LONGEST_STYLES]))
        if tag.lstrip("/") in ("", "html", "head", "body", "style"):
            continue  # a quoted mail brings its own
        if tag.startswith("/") and tag != "/br":
            writer.end(tag[1:])
        else:
            writer.start(tag.lstrip("/"), attributes)
    writer.end_line()
    return Page(writer.lines, "".join(writer.texts))
