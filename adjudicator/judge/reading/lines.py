"""Reads the lines that are spelt properly, as commands or orders. `free_text` sees to the rest."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from adjudicator.engine.game import AnyGame, Refusal
from adjudicator.engine.language.grammar import tidy
from adjudicator.judge.commands import grammar as commands
from adjudicator.judge.commands import press
from adjudicator.judge.commands.settings import SETTINGS
from adjudicator.judge.reading import yes_or_no
from adjudicator.judge.request import CommandCall, Fault, GameOrder, Item
from adjudicator.mail.quotes.reader import PASTED, Syntax
from adjudicator.mail.quotes.wrapping import joined, may_be_wrapped

LONGEST_LINE = 1000  # characters; a longer line is cut for reading, and can only be chatter


_BULLET = re.compile("(?:[-*\u2022\u00b7\u2013\u2014]|[0-9]{1,2}[.)]) +")
_RESULT = re.compile(r"league result \S", re.I)
_PLACING = re.compile(r"^[1-9][.)] |(?:^|[ $])[0-9][0-9,.]*$")
_PRESS_START = re.compile(r"press(?: to ([^:]{1,100}))?:?", re.I)
_PRESS_IN_A_LINE = re.compile(r"press to ([^:]{1,100}): *(\S.*)", re.I)
_PRESS_END = re.compile(r"end ?press", re.I)
_PRESS_ASTRAY = re.compile(
    r"press(?: to .*|:.*| \S+)?$|end ?press$|press \S+ ?:|(?:tell|(?:say|whisper) to) \S+ ?:$", re.I
)
_SPEECH = re.compile(
    r"^(?:say|note|comments?|announce(?: to [^:]+)?|write to [^:]+) ?:"
    r"|^(?:override|amend|rollback|adjust|replace) .* because\b",
    re.I,
)
PRESS_USAGE = (
    "Press begins with the line 'press', or for private press 'press to' and a name. The text goes "
    "on the next lines, and it ends with the line 'endpress'. 'say:' tells the whole table."
)
PRESS_UNENDED = (
    "I found no end to this press: it ends with the line 'endpress', before any other press "
    "begins. A line of just '--', which begins a signature, hides the end, and so does my quoted "
    "mail."
)


def unlisted(line: str) -> str:
    bullet = _BULLET.match(line := line.strip())
    return line[bullet.end() :] if bullet else line


def bare(line: str) -> str:
    """Return the line without a bullet, quotation marks or the full stop that a phone adds."""
    return unlisted(" ".join(line.split())).rstrip(".!, ").strip("\"'`*").rstrip(".!, ")


def _opens_press(line: str) -> re.Match[str] | None:
    return _PRESS_START.fullmatch(bare(line[:LONGEST_LINE]))


def _closes_press(line: str) -> bool:
    return bool(_PRESS_END.fullmatch(bare(line[:LONGEST_LINE])))


def mentions_press(line: str) -> bool:
    return bool(_PRESS_ASTRAY.match(bare(line[:LONGEST_LINE])) or "\n" in line)


def syntax(games: Sequence[AnyGame]) -> Syntax:
    """Return what the remover of quotes must know of the lines that mean something."""
    return Syntax(partial(is_order, games=games), _opens_press, _closes_press)


def is_order(line: str, games: Sequence[AnyGame]) -> bool:
    """Return whether the judge would act on the line, at a table of one of those games."""
    first = line.partition("\n")[0]
    if _opens_press(first) or _closes_press(first):
        return True
    if len(text := bare(line)) > LONGEST_LINE or not text:
        return False
    if _is_answer(text) or commands.read(text, commands.NO_NAMES):
        return True
    with suppress(Refusal):
        return any(game.grammar.parse(text) for game in games)
    return True


def _is_answer(text: str) -> bool:
    """Return whether it is a yes or a no that our own mails never have as a line of prose."""
    is_plain = re.match(r"(?i)(?:yes|no|ok|okay|sure|(?:i )?confirm\w*|count)\b", text)
    found = yes_or_no.opening(text) if is_plain else None
    return bool(found and (not found.rest or found.rest.lower().startswith("as ")))


def apart_from_preview(line: str, games: Sequence[AnyGame]) -> list[str]:
    """Make two lines of the like of 'preview yes', 'yes, preview' or 'Preview: 7C and a Luxor'."""
    text = bare(line) if len(line) < LONGEST_LINE and "\n" not in line else ""
    first = re.fullmatch(r"(?i)preview\b([ ,;:-]+)(.+)", text)
    if first and (":" in first[1] or yes_or_no.side_of(first[2]) or is_order(first[2], games)):
        return ["preview", first[2]]
    last = re.fullmatch(r"(?i)(.+?)[ ,;-]{1,3}preview", text)
    if last and not first and yes_or_no.side_of(last[1]):
        return ["preview", last[1]]
    return [line]


def join_speech(lines: Sequence[str], games: Sequence[AnyGame]) -> list[str]:
    """Make one line of each `say:` or reason that a mail program has wrapped."""

    def join(speech: str, before: str, line: str) -> str | None:
        is_open = _SPEECH.search(speech[:LONGEST_LINE]) and not before.endswith(tuple(".!?)"))
        if not (is_open and may_be_wrapped(before, line)) or "\n" in speech + line:
            return None
        # An order there may as well be the end of the sentence, and `read_line` refuses that.
        more = f"\n{line}" if is_order(line, games) else f" {line.removeprefix(PASTED)}"
        return speech + more

    return joined(lines, join)


def join_settings(lines: Sequence[str]) -> list[str]:
    """Make one line of a command and the settings or the placings that stand under it."""
    return joined(joined(lines, _with_placing), _with_setting)


def _with_setting(command: str, before: str, line: str) -> str | None:
    """Add a line such as `rounds 5` to a command that takes settings."""
    if len(command + line) >= LONGEST_LINE or not re.fullmatch(SETTINGS, more := bare(line), re.I):
        return None
    found = commands.read(whole := f"{bare(command)} {more}", commands.ANY_NAME)
    return whole if found and "<settings>" in (found[0].pattern or "") else None


def _with_placing(result: str, before: str, line: str) -> str | None:
    """Add a line to a table's result that is wrapped, or that has a line for each player."""
    if not (_RESULT.match(result) and line) or len(result + line) >= LONGEST_LINE:
        return None
    is_open = result.endswith((",", ":"))
    if not (is_open or _PLACING.search(line)) or is_order(line, ()):
        return None
    is_next = not is_open and (_BULLET.match(line) or result[-1].isdigit())
    placing = line if line[0].isdigit() else unlisted(line)
    return f"{result}, {placing}" if is_next else f"{result} {placing}"


def read_line(
    line: str, games: Sequence[AnyGame], names: commands.Names = commands.NO_NAMES
) -> list[Item]:
    """Return what one line, or one whole block of press, asks for. Free text gives no item."""
    if not line:
        return []
    first, *rest = line.split("\n")
    if rest and (start := _opens_press(first)):
        text = "\n".join([start[0].rstrip(":"), *rest[:-1], "endpress"])
        return [CommandCall(text, line, press.press, (start[1], "\n".join(rest[:-1])))]
    if line.startswith(PASTED):
        return []
    text = bare(line[:LONGEST_LINE] + (" ?" if len(line) > LONGEST_LINE else ""))
    if rest:
        why = "I cannot tell whether the last of this is an order. Put an empty line before it."
        return [Fault(text, line, Refusal(why))]
    if call := commands.read_speech(unlisted(line)):
        return [CommandCall(unlisted(line), line, *call)]
    if _PRESS_ASTRAY.match(text):
        parts = _PRESS_IN_A_LINE.fullmatch(unlisted(line))
        fix = [press.answer_to(parts[1], parts[2])] if parts else None
        why = PRESS_UNENDED if _opens_press(text) else PRESS_USAGE
        return [Fault(text, line, Refusal(why, fix))]
    for spelling in dict.fromkeys((tidy(text), text)):
        if call := commands.read(spelling, names):
            return [CommandCall(spelling, line, *call)]
    refusals = []
    for game in games:
        try:
            if found := game.grammar.parse(text):
                return [GameOrder(str(order), line, order) for order in found]
        except Refusal as refusal:
            refusals.append(refusal)
    return [Fault(text, line, refusals[0])] if refusals else []


def near_order(text: str, games: Sequence[AnyGame]) -> Refusal | None:
    """Return how to write the order that a line nearly is."""
    try:
        for game in games:
            game.grammar.read(text)
    except Refusal as refusal:
        return refusal
    return None


def read_stored(texts: Sequence[str], games: Sequence[AnyGame]) -> list[Item]:
    """Read back the texts of items. Only here may an announcement have several lines."""
    items: list[Item] = []
    for text in texts:
        first, _, more = text.partition("\n")
        if more and (call := commands.read_speech(first)):
            items.append(
                CommandCall(text, text, call[0], (*call[1][:-1], f"{call[1][-1] or ''}\n{more}"))
            )
        else:
            items += read_line(text, games, commands.ANY_NAME)
    return items
