"""HTML to the lines that its reader sees, with `>` before those in a quote."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

_BLOCKS = frozenset(
    "address article blockquote center dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li ol p "  # noqa: SIM905
    "pre section table tr ul".split()
)
# Text that is struck out is an order taken back.
_UNSEEN = frozenset(("head", "script", "style", "title", "template", "s", "strike", "del"))
_UNSEEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.I)
_KEEPS_BREAKS = re.compile(r"white-space\s*:\s*(pre|break-spaces)", re.I)


def html_lines(html: str) -> list[str]:
    lines: list[str] = []
    pieces: list[str] = []
    quoted = False

    def end_line(even_if_empty: bool = False) -> None:
        text = " ".join("".join(pieces).split())
        if text or even_if_empty:
            lines.append(f"> {text}" if quoted and text else text)
        pieces.clear()

    # A stack in place of recursion, since nesting is the sender's choice. None closes a block.
    stack: list[tuple[LexborNode | None, bool, bool]] = []
    if body := LexborHTMLParser(html).body:
        stack.append((body, False, False))
    while stack:
        node, in_quote, keeps_breaks = stack.pop()
        if node is None or node.tag == "br":
            end_line(even_if_empty=node is not None)
        elif node.is_text_node:
            text = node.text_content or ""
            for at, piece in enumerate(text.split("\n") if keeps_breaks else [text]):
                if at:
                    end_line(even_if_empty=True)
                pieces.append(piece)
                quoted = in_quote if piece.strip() else quoted
        elif node.is_element_node:
            tag, style = node.tag, node.attributes.get("style") or ""
            if tag in _UNSEEN or _UNSEEN_STYLE.search(style):
                continue
            if tag in _BLOCKS:
                end_line()
                stack.append((None, False, False))
            elif tag in ("td", "th"):
                pieces.append(" ")
            in_quote = in_quote or tag == "blockquote"
            keeps_breaks = keeps_breaks or tag == "pre" or bool(_KEEPS_BREAKS.search(style))
            children = list(node.iter(include_text=True))
            stack += [(child, in_quote, keeps_breaks) for child in reversed(children)]
    end_line()
    return lines
