"""What the playtest lab counts in a game, and the claims and ideas of the variant's author."""

from collections import Counter
from itertools import pairwise
from statistics import fmean

from adjudicator.engine.game import Event
from adjudicator.engine.study import Arm, Measure, Played, Question, Study, Tallies
from adjudicator.games.sixteen30.rules.data import SEATS
from adjudicator.games.sixteen30.rules.state import State

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
AGGRESSIVE = {"assassins": "ASSASSIN", "unrest": "UNREST"}
WATCHED = {"german": "GER", "italian": "ITA"}

MEASURES = (
    Measure("order_wins", "Wins by the order of play in round 1", "win"),
    Measure("order_score", "Score above the average, by that order", "percent"),
    Measure("assassins", "Assassins played in 100 turns"),
    Measure("assassins_rise", "Assassins in 100 turns, last period less first"),
    Measure("unrest", "Unrest played in 100 turns"),
    Measure("unrest_rise", "Unrest in 100 turns, last period less first"),
    Measure("points", "A player's final score"),
    Measure("wars", "Motions that lead to war", "share"),
    Measure("voters", "Voters on a motion, besides the mover"),
    Measure("alone", "Motions on which the mover alone casts votes", "share"),
    Measure("opposed", "Motions that draw votes against", "share"),
    Measure("failed", "Motions that fail", "share"),
    Measure("alliances", "Motions that propose an alliance", "share"),
    Measure("carried", "Motions that pass only by another player's yes", "share"),
    Measure("turncoats", "Changes of side in a game"),
    Measure("falls", "Falls of status in a game"),
    Measure("leads", "Changes of the lead in a game"),
    Measure("counter_wins", "Wins of a counter's holder", "win"),
    Measure("counter_points", "Points that a counter earns"),
    Measure("stacks", "Powers in which a player ends with influence"),
    Measure("german_wars", "Wars that the German States fight", "share"),
    Measure("german_points", "Points that come from the German States", "share"),
    Measure("german_stakes", "Players who end with influence there", "share"),
    Measure("plunders", "Upsets of the German States in a game"),
    Measure("italian_wars", "Wars that Italy fights", "share"),
    Measure("italian_points", "Points that come from Italy", "share"),
)


def observe(played: Played[State]) -> Tallies:
    events, end = [event for step in played.events for event in step], played.states[-1]
    scores = [player.points for player in end.players]
    first, average = next(e.facts["seat"] for e in events if e.kind == "first"), fmean(scores)
    tallies: Tallies = {"points": (average, 1)}
    for ordinal, seat in zip(ORDINALS, end.clockwise(first), strict=False):
        tallies[f"order_wins/{ordinal}"] = (played.wins[seat], 1)
        tallies[f"order_score/{ordinal}"] = (scores[seat] - average, average)
    for code in end.board.powers:
        holders = [at for at, one in enumerate(end.players) for c in one.counters if c == code]
        if holders:
            wins = sum(played.wins[seat] for seat in holders)
            tallies[f"counter_wins/{code}"] = (wins, len(holders))
    return tallies | _specials(end, events) | _powers(end, events) | _votes(end, events)


def _specials(end: State, events: list[Event]) -> Tallies:
    """Count assassins and unrest by the periods of Table 1, in which the hand limit falls."""
    data, tallies = end.rules.data, Tallies()
    periods = list(pairwise([*data.table1.period_starts, data.game.rounds + 1]))
    for key, card in AGGRESSIVE.items():
        rounds = [
            e.facts["round"] for e in events if e.kind == "special" and e.facts["card"] == card
        ]
        rates = []
        for start, stop in periods:
            count = sum(start <= round_ < stop for round_ in rounds)
            rates.append(100 * count / ((stop - start) * len(end.players)))
            tallies[f"{key}/rounds {start}-{stop - 1}"] = (rates[-1], 1)
        tallies[f"{key}_rise"] = (rates[-1] - rates[0], 1)
    return tallies


def _votes(end: State, events: list[Event]) -> Tallies:
    """Count how the motions fared. A voter who abstains, or has no influence, casts no votes."""
    motions: list[list[str]] = []
    mover, own, carried = None, 0, 0
    for kind, facts, *_ in events:
        if kind == "motion":
            motions.append([])
            mover = facts["seat"]
        elif kind == "ballot" and facts["seat"] == mover:
            own = facts["influence"] + facts["free"]
        elif kind == "ballot" and facts["influence"]:
            motions[-1].append(facts["side"])
        elif kind == "count":
            carried += facts["passed"] and own <= facts["no"]
    counts = [event.facts for event in events if event.kind == "count"]
    totals = [event.facts["totals"] for event in events if event.kind == "score"]
    leaders = [one.index(max(one)) for one in totals if one.count(max(one)) == 1]
    return {
        "failed": (sum(not count["passed"] for count in counts), len(motions)),
        "alliances": (sum("first" in count for count in counts), len(motions)),
        "carried": (carried, len(motions)),
        "leads": (sum(one != other for one, other in pairwise(leaders)), 1),
        "alone": (motions.count([]), len(motions)),
        "opposed": (sum("no" in sides for sides in motions), len(motions)),
        "stacks": (sum(map(len, end.board.stacks)), len(end.players)),
    }


def _powers(end: State, events: list[Event]) -> Tallies:
    kinds, earned = Counter(event.kind for event in events), Counter[str]()
    wars = [event.facts for event in events if event.kind == "war"]
    for facts in (event.facts for event in events if event.kind == "earned"):
        for code, points in zip(facts["counters"], facts["points"], strict=True):
            earned[code] += points
    tallies: Tallies = {
        "wars": (len(wars), kinds["motion"]),
        "falls": (sum(war["fall"] > 0 for war in wars), 1),
        "turncoats": (sum(bool(e.facts["left"]) for e in events if e.kind == "alliance"), 1),
        "voters": (kinds["ballot"] - kinds["motion"], kinds["motion"]),
        "german_stakes": (len(end.board.holders(WATCHED["german"])), len(end.players)),
    }
    held = Counter(code for one in end.players for code in one.counters + end.rules.open_counters)
    tallies |= {f"counter_points/{code}": (earned[code], held[code]) for code in sorted(held)}
    if end.rules.battleground:
        lost = [war for war in wars if war["loser"] == war["defender"] == end.rules.battleground]
        tallies["plunders"] = (sum(war["is_upset"] for war in lost), 1)
    for key, code in WATCHED.items():
        if code in end.board.powers:
            fought = sum(code in (war["attacker"], war["defender"]) for war in wars)
            tallies[f"{key}_wars"] = (fought, len(wars))
            tallies[f"{key}_points"] = (earned[code], earned.total())
    return tallies


PLAIN = Arm("plain", {})
ANY_CHANGE = ("points", "wars", "voters", "spread", "leader_wins")

POLITICS = ("opposed", "failed", "carried", "alliances", "turncoats", "falls", "leads")

QUESTIONS = (
    Question(
        "Is it a game of politics?",
        "Version 1 has only wars, and only the attacker's influence votes.",
        POLITICS,
        [PLAIN, Arm("version 1", {"version": "1"})],
        SEATS,
    ),
    Question(
        "Is any counter better than the others?",
        "The powers begin unequal, and the smaller ones have the higher cards.",
        ("counter_wins", "counter_points"),
        [PLAIN],
        SEATS,
    ),
    Question(
        "Does the order of play give an advantage?",
        "Dice choose the first player, so seats are counted clockwise from him.",
        ("order_wins", "order_score"),
        [PLAIN],
        SEATS,
    ),
    Question(
        "Do assassins and unrest rise toward the end?",
        "The author says that they do, as the hand limit falls.",
        ("assassins", "assassins_rise", "unrest", "unrest_rise"),
        [PLAIN],
        SEATS,
    ),
    Question(
        "What does Italy change?",
        "A tenth power, in a deck of the same size.",
        ("italian_wars", "italian_points", *ANY_CHANGE),
        [PLAIN, Arm("Italy", {"italy": "true"})],
        [4],
    ),
    Question(
        "What do the German States change?",
        "They are meant to be a battleground in which everyone has a stake.",
        ("german_wars", "german_points", "german_stakes", "plunders", *ANY_CHANGE),
        [PLAIN, Arm("German States", {"germany": "true"})],
        [4],
    ),
    Question(
        "Should everyone vote?",
        "With open voting, a player without a stack may start one in the vote.",
        ("alone", "opposed", "failed", "stacks", *ANY_CHANGE),
        [PLAIN, Arm("open voting", {"voting": "open"})],
        SEATS,
    ),
)

STUDY = Study(
    MEASURES, observe, questions=QUESTIONS, reported=("opposed", "failed", "wars", "points")
)
