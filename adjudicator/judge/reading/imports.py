"""Spells a master's attached spreadsheet, and the answers to questions about it, as `import`."""

import json
import re
from collections.abc import Callable, Sequence

from adjudicator.club.sheets.games import kind_named
from adjudicator.club.sheets.matching import NEW
from adjudicator.judge.importer import MATCH, ORDER
from adjudicator.judge.reading import lines, yes_or_no
from adjudicator.notices import Letter, Receipt
from adjudicator.store.tables import OutboundRow

_IMPORT = re.compile(r"(import mail \d+)(?: with (.+))?")
_BARE = re.compile(r"(?i)import(?: (?:members|results))?")


def _is_answer(text: str, is_member: Callable[[str], bool], shown: str) -> bool:
    """Return whether it answers a question about the file. Its newcomers have been `shown`."""
    if found := MATCH.fullmatch(text):
        names = [one.strip("'\"").casefold() for one in found.groups()]
        are_shown = all(re.search(rf"(?<!\w){re.escape(one)}(?!\w)", shown) for one in names)
        return names[1] == NEW or is_member(names[1]) or are_shown
    return bool(ORDER.fullmatch(text) or kind_named(text))


def with_import(
    typed: Sequence[str],
    mail_id: int | None,
    key: OutboundRow | None,
    is_member: Callable[[str], bool],
) -> list[str] | None:
    """Return the lines with an `import` last, or None if they are not about one.

    `mail_id` is given if the mail itself has a spreadsheet. Answers add to those given before.
    """
    receipt = Letter.from_json(key.letter).first(Receipt) if key and key.letter else None
    earlier = next(filter(None, map(_IMPORT.fullmatch, receipt.read if receipt else ())), None)
    if mail_id:
        command, before, others = f"import mail {mail_id}", [], []
    elif earlier and receipt and receipt.result != "accepted":
        command, before = earlier[1], [earlier[2]] if earlier[2] else []
        others = [line for line in receipt.read if line != earlier[0]]
    else:
        return None
    shown = json.dumps(key.letter, ensure_ascii=False).casefold() if key and earlier else ""
    answers = []
    for line in typed:
        parts = [lines.bare(one) for one in re.split(r"[;,]", line[: lines.LONGEST_LINE])]
        said = [one for one in parts if one and not yes_or_no.side_of(one)]
        if said and all(_is_answer(one, is_member, shown) for one in said):
            answers += said
        elif said and not _BARE.fullmatch(lines.bare(line)):
            others.append(line)
    if not (mail_id or answers):
        return None
    given = "; ".join([*before, *answers])
    return [*others, "", f"{command} with {given}" if given else command]
