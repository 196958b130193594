"""The aims and doubts of the variant's author, as questions for the playtest lab."""

from dataclasses import replace

from adjudicator.engine.study import Arm, Question, Study
from adjudicator.games.acquire import measures
from adjudicator.games.acquire.bot import decisions, greedy
from adjudicator.games.acquire.rules.options import VARIANT_PARTS

# Both put a price on failing the cash test: about what the free shares are worth, or far more.
SPENDER = replace(decisions.USUAL, broke=1500)
BROKE = replace(decisions.USUAL, broke=10_000, thrift=0)

VARIANT = Arm("variant", {"rules": "variant"})
RULE_SETS = (
    Arm("classic", {"rules": "classic"}),
    VARIANT,
    *(Arm(part.replace("_", " "), {"rules": "classic", part: "true"}) for part in VARIANT_PARTS),
)
AMONG_GREEDY = tuple(arm._replace(against="greedy") for arm in RULE_SETS)
EVERY_COUNT = range(2, 7)


def _aim(title: str, about: str, *keys: str) -> Question:
    return Question(title, about, keys, RULE_SETS, EVERY_COUNT)


def _doubt(title: str, about: str, keys: tuple[str, ...], *arms: Arm) -> Question:
    return Question(title, about, keys, (VARIANT, *arms), [4], depth=3)


def _variant(label: str, **options: str) -> Arm:
    return Arm(label, {**VARIANT.options, **options})


QUESTIONS = (
    _aim(
        "Are fewer turns spent with nothing to buy?",
        "The powers are meant to give players who are out of cash something to do.",
        "no_money",
        "nothing_to_do",
        "no_shares",
    ),
    _aim(
        "Does a trailing player come back more often?",
        "Players are ranked at half time by what they would score if the game ended then.",
        "comeback",
        "recovery",
        "spread",
    ),
    _aim(
        "Are fewer chains sold out before the first merger?",
        "Less cash is meant to prolong the fight for majorities.",
        "sold_out",
        "sold_early",
    ),
    _aim(
        "Does founding early decide less?",
        "Shrinking hands are meant to make founding a two-edged choice.",
        "first_founder",
        "early_founders",
    ),
    Question(
        "Is there less luck?",
        "One bot plays against greedy ones. The more it wins, the less luck decides.",
        ("wins", "score"),
        AMONG_GREEDY,
        EVERY_COUNT,
    ),
    Question(
        "What of players who never save?",
        "Newcomers may spend as the greedy bots do. These are the games of the question on luck.",
        ("no_money", "nothing_to_do", "sold_out", "sold_early"),
        AMONG_GREEDY,
        EVERY_COUNT,
    ),
    _doubt(
        "Three tiles or four for power C?",
        "The variant allows four.",
        ("powers", "tiles_under_c", "c_user_wins", "other_winner"),
        _variant("three tiles", power_play_tiles="3"),
    ),
    _doubt(
        "Should hands be larger?",
        "The variant deals nine tiles to each of four players.",
        ("no_money", "mergers", "smallest_hand", "no_tile", "comeback", "early_founders"),
        _variant("ten tiles", hand_size="10"),
        _variant("twelve tiles", hand_size="12"),
    ),
    _doubt(
        "Which cut-off should stop the powers near the end?",
        "The judge stops them once the end can be declared.",
        ("late_powers", "other_winner"),
        _variant("no cut-off", powers_at_end="true"),
    ),
    _doubt(
        "Does staying broke on purpose pay?",
        "One bot spends, and shuns cash, in order to qualify for the powers.",
        ("tested_powers", "wins", "score"),
        VARIANT._replace(label="when it is cheap", bot="spender"),
        VARIANT._replace(label="at any price", bot="broke"),
    ),
)

STUDY = Study(
    measures.MEASURES,
    measures.observe,
    {
        "greedy": lambda view: (greedy.decide(view.imagined),),
        "spender": lambda view: (decisions.decide(view.imagined, SPENDER),),
        "broke": lambda view: (decisions.decide(view.imagined, BROKE),),
    },
    QUESTIONS,
    ("nothing_to_do", "sold_out", "early_founders", "mergers", "powers"),
)
