"""Makes a command of a heading, such as `pause [until DATE]`, and the pieces of a sentence.

A heading may have several forms with `|` between them, of which the first that fits is taken.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from adjudicator.judge.asking import options, slots
from adjudicator.judge.asking.examples import DO, Intent
from adjudicator.judge.asking.pieces import Word
from adjudicator.judge.asking.slots import SLOTS, Sentence
from adjudicator.judge.commands import COMMANDS
from adjudicator.judge.commands.registry import Command

_SLOT = re.compile(r"\b[A-Z]{4,}\b|\bEVE\b")
_PART = re.compile(r"\[([^]]*)\]|([^[]+)")


class Filled(NamedTuple):
    """`text` has the name of a slot in the place of each that is `missing`."""

    command: Command
    text: str
    missing: list[str]
    unused: list[Word]
    is_allowed: bool


def forms_of(intent: Intent) -> list[str]:
    return [one.replace("; ", "\n") for one in intent.name.split(" | ") if command_of(one)]


@cache
def own_words(heading: str) -> tuple[str, ...]:
    """Return the words that set a request's command apart, such as 'format' and 'text'."""
    words = re.findall(r"\b[a-z]+", re.split(r"[:;\[]", heading.rpartition(" | ")[2])[0])
    return tuple(word for word in words if word not in ("set", "to", "for", "with", "my", "of"))


@cache
def command_of(form: str) -> Command | None:
    """Return the command whose usage begins most like the form."""
    words = re.findall(r"[\w|]+", form)

    def likeness(command: Command) -> tuple[int, int]:
        usage = re.findall(r"[\w|]+", command.usage.partition("[")[0])
        pairs = list(zip(words, usage, strict=False))
        fixed = [word in one.split("|") for word, one in pairs if one.islower()]
        is_like = all(word in one.split("|") for word, one in pairs if one.islower())
        is_like = is_like and fixed[0] and not any(map(str.islower, usage[len(words) :]))
        return (sum(fixed) if is_like else 0), -abs(len(usage) - len(words))

    alike = (one for one in COMMANDS if words and words[0] in one.word.split("|"))
    best = max(alike, key=likeness, default=None)
    return best if best and likeness(best)[0] else None


def fill(intent: Intent, said: Sentence) -> Filled | None:
    """Return the first form that the sender may use and the sentence fills, or else the nearest."""
    forms = forms_of(intent)
    found = [_fill(form, said, {}, is_last=form == forms[-1]) for form in forms]
    unnamed = [one for one in found if "LEAGUE" in one.missing and not said.has("LEAGUE")]
    found = [one for one in found if one not in unnamed] or found
    ranked = sorted(
        found, key=lambda one: (not one.is_allowed, set(one.missing) - {"LEAGUE"} > set())
    )
    return ranked[0] if ranked else None


def refill(line: str, said: Sentence, wanted: str = "") -> Filled | None:
    """Return an earlier command with what the sentence changes in it, if it changes anything.

    A sentence in which the `wanted` slot is not found is its value, if that may be any text.
    """
    intents: Iterable[Intent] = (one for one in said.finder.matcher.intents if one.kind == DO)
    forms = [form for intent in intents for form in forms_of(intent)]
    for form in sorted(forms, key=lambda form: -len(_SLOT.sub("", form.partition("[")[0]))):
        for whole in (form, f"game TABLE\n{form}"):
            if found := _pattern(whole).fullmatch(line):
                given = enumerate(zip(_SLOT.findall(whole), found.groups(), strict=True))
                known = {at: value for at, (name, value) in given if value and value != name}
                filled = _fill(whole, said, known, is_last=True, wanted=wanted)
                return filled if filled.text != line else None
    return None


@cache
def _pattern(form: str) -> re.Pattern[str]:
    text = re.escape(form.replace(" [\n", "[\n")).replace(r"\ \[", "(?: ").replace(r"\[", "(?:")
    text = text.replace(r"\]", ")?").replace(r"\ SETTINGS", "(?: (.+))?")
    return re.compile(_SLOT.sub("(.+?)", text))


def _fill(
    form: str, said: Sentence, known: dict[int, str], is_last: bool, wanted: str = ""
) -> Filled:
    said, text, missing, at = replace(said, unused=[*said.unused]), "", [], 0
    for optional, needed in _PART.findall(form):
        values = []
        for name in _SLOT.findall(part := optional or needed):
            value = _value(name, said, known.get(at), wanted)
            if value is None and needed and name in SLOTS and (is_last or name != "LEAGUE"):
                value = None if wanted == name else SLOTS[name].usual(said)
            values.append(name if value is None else value)
            missing += [name] if needed and values[-1] == name else []
            at += 1
        if needed or not set(values) & set(_SLOT.findall(part)):
            text += _SLOT.sub("{}", part).format(*values)
    command = command_of(form.removeprefix("game TABLE\n"))
    assert command
    text = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    if "MEMBERS" in form and (
        found := re.search(r"[^\s,]+(?:, [^\s,]+)+", text.split(" because ")[0])
    ):
        text = "\n".join(text.replace(found[0], one, 1) for one in found[0].split(", "))
    return Filled(command, text, missing, said.unused, said.asker.may_use(command))


def _value(name: str, said: Sentence, known: str | None, wanted: str) -> str | None:
    if known and wanted and name != "SETTINGS":
        return known
    value = slots.find(name, said)
    if known and name in ("SETTINGS", "CHANGES"):
        return options.merged(known, value or "")
    if value is None and name == wanted and name in SLOTS and SLOTS[name].is_free:
        is_speech = name in ("TEXT", "MAIL")
        words = said.mail.split() if is_speech else re.findall(r"[\w/-]+", said.text)
        gap = "-" if name == "TITLE" else " "
        return gap.join(words) if is_speech or len(words) < 4 else None
    return value or known
