"""Makes a notice of a question, which a template then answers from the asker's own view."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from adjudicator.judge.asking.examples import ASK, PLACEHOLDER
from adjudicator.judge.asking.heard import Heard
from adjudicator.judge.asking.ranking import Hit
from adjudicator.notices.asking import Query

MOST_ANSWERS = 4


def add(heard: Heard, hit: Hit, is_sure: bool = True) -> None:
    """Add the question, once for each game that it can be about."""
    said, intent, asker = hit.said, hit.intent, hit.said.asker
    pieces = dict[str, list[str]]()
    for word in dict.fromkeys(one._replace(typed="") for one in said.words if one.kind):
        pieces.setdefault(word.kind, []).append(word.value)
    words = [one for one in said.words if one.kind or said.finder.term(one)]
    pairs = ((one, after) for one, after in pairwise(words) if one.kind == "NUMBER")
    query = Query(
        topic=intent.name,
        file=intent.file,
        at=asker.now,
        pieces=pieces,
        counts={piece.value: int(count.value) for count, piece in pairs if piece.is_of_game},
        words=[one.value for one in said.words if not one.kind],
        ends_in_piece=bool(said.words[-1].kind),
        example="" if is_sure else example_for(hit),
        reader=asker.person,
    )
    heard.table = heard.table or next(iter(pieces.get("TABLE", ())), None)
    games: Sequence[str | None] = pieces.get("GAME") or [asker.game]
    if (
        intent.games
        and (games[0] or intent.kind != ASK)
        and not (intent.is_general and not games[0])
    ):
        games = intent.games
    for game in games:
        asked = [
            (one.topic, one.game, one.pieces) for one in heard.notices if isinstance(one, Query)
        ]
        if (intent.name, game, pieces) not in asked and len(asked) < MOST_ANSWERS:
            heard.notices.append(replace(query, game=game))


def example_for(hit: Hit) -> str:
    """Return the first example of the intent that has just the pieces which the sentence has."""
    own = {one.kind for one in hit.said.words if one.is_of_game or one.kind == "MEMBER"}

    def distance(example: str) -> tuple[int, int]:
        wanted = set(PLACEHOLDER.findall(example))
        return len(wanted - {one.kind for one in hit.said.unused}), len(own - wanted)

    said = replace(hit.said, unused=[*hit.said.unused])

    def piece(found: re.Match[str]) -> str:
        return said.take(found[0]) or f"a {found[0].lower()}"

    text = PLACEHOLDER.sub(piece, min(hit.intent.examples, key=distance))
    return text[0].upper() + text[1:]
