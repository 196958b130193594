"""The lines with which mail programs introduce a quote, in any language."""

import re
from collections.abc import Callable, Sequence

LOOK_AHEAD = 12  # lines
LONGEST = 300  # characters in one of them

MARKED = re.compile(r"\s*(?:[>|\u2502\u00bb]|[A-Z]{1,3}>)")
ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]+")

_SEPARATOR = re.compile(r"[-_=*]{2,}+ ?\w[^-]{3}.*(?:--|__|==)$|begin forwarded message:$", re.I)
_OWN_TITLE = re.compile(r"[\W_]*(?:my |begin |end )?(?:orders?|moves?|turn(?: \d+)?)[\W_]*$", re.I)
_FIELD = re.compile(r"\*?([^\W\d][^:*]{0,19}?) ?\*?:(?!//)")
_FROM = frozenset(
    "from|von|de|van|da|od|fra|från|frá|lähettäjä|saatja|feladó|kimden|gönderen|de la|nuo|no|šalje"  # noqa: SIM905
    "|от|от кого|від|από|מאת|من|از|dari|từ|จาก|प्रेषक|差出人|送信者|发件人|寄件者|寄件人"
    "|보낸 사람|보낸사람".split("|")
)
_WROTE = re.compile(
    r"\b(wrote|writes|schrieb|écrit|escribió|escreveu|escriure|scritto|schreef|skrev|skrifaði"
    r"|kirjoitti|kirjutas|napisa\w*|napsal\w*|napísal\w*|írta|scris|yazdı|menulis|viết|έγραψε"  # noqa: RUF001
    r"|пишет|пише|писал\w*|написа\w*|כתב\w*|كتب)\b|写道|寫道|작성|書きました|のメール",
    re.IGNORECASE,
)
_GLUED = re.compile(r"(?:On|Am|Le|El|Op|Il|Em|Den|Dne|W dniu) (?=\d{1,4}[-./]\d\d?[-./]\d)")
_DATE = re.compile(r"\d:\d\d|(?<!\d)20\d\d")


def heading_length(lines: Sequence[str], is_order: Callable[[str], bool]) -> int:
    """Return how many lines, from the first, introduce a quote."""
    first = lines[0]
    if not first or len(first) > LONGEST or MARKED.match(first):
        return 0
    if (_SEPARATOR.match(first) and not _OWN_TITLE.match(first)) or _is_attribution(first):
        length = 1
    else:
        length = _header_block(lines, is_order) or _wrapped_attribution(lines)
    return 0 if any(map(is_order, lines[:length])) else length


def unglued(line: str) -> list[str]:
    """Part a typed line from an attribution that Roundcube has joined to its end."""
    found = _GLUED.search(line, 1, LONGEST) if not MARKED.match(line) else None
    if found and _is_attribution(rest := line[found.start() :]):
        return [line[: found.start()].rstrip(), rest]
    return [line]


def _header_block(lines: Sequence[str], is_order: Callable[[str], bool]) -> int:
    """Count the lines of `From:`, `Sent:`, `To:` and the like, which may be double spaced."""
    names, length, dated = [], 0, False
    for at, line in enumerate(lines):
        if (field := _FIELD.match(line)) and not is_order(line):
            names.append(field[1].lower())
            length, dated = at + 1, dated or bool(_DATE.search(line))
        elif line or at > length:
            break
    named = bool(names) and names[0] in _FROM
    clues = (named, named and len(names) > 1, len(names) > 2, "@" in lines[0], dated and names[2:])
    return length if sum(map(bool, clues)) > 1 else 0


def _wrapped_attribution(lines: Sequence[str]) -> int:
    text = lines[0]
    if _DATE.search(text):
        for length, line in enumerate(lines[1:3], 2):
            if not line or MARKED.match(line):
                break
            if _is_attribution(text := f"{text} {line[:LONGEST]}"):
                return length
    return 0


def _is_attribution(line: str) -> bool:
    """Return whether it is like `On DATE, NAME wrote:`. Without its colon, it needs all three."""
    verb, address = _WROTE.search(line), "@" in line and ADDRESS.search(line)
    clues = sum(map(bool, (verb, address, _DATE.search(line))))
    if not line.endswith(":"):
        return clues == 3
    ends_in_verb = verb and verb.end() >= len(line) - 2
    return clues > 1 or bool(ends_in_verb or (address and line.endswith((">:", "> :"))))
