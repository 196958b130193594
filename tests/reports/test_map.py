"""The map of 1630 Something."""

from copy import deepcopy
from dataclasses import replace
from itertools import combinations
from math import dist

import pytest

from adjudicator.games.sixteen30.rules.data import built_in
from adjudicator.record.position import Position, every_position
from adjudicator.reports.drawing import Box, Label, Path, short_names
from adjudicator.reports.png import png
from adjudicator.reports.render import Renderer
from tests.games.playing import bot_record, opening

RED, INK, GOLD, LINE, GREEN = "#c4161c", "#1c2630", "#ffc928", "#5f7080", "#0b6b33"
RENDERER = Renderer()


@pytest.fixture(scope="module")
def game():
    return list(every_position(bot_record("1630", 6, "map", italy="yes", germany="yes")))


def page_of(position, seat=0, **changes):
    return RENDERER.page("1630/picture.j2", **position.facts(seat) | changes)


def picture(position, seat=0, **changes):
    (block,) = page_of(position, seat, **changes).blocks
    return block


def texts(block):
    return [shape.text for shape in block.drawing.shapes if isinstance(shape, Label)]


def paths(block, colour):
    return [one for one in block.drawing.shapes if isinstance(one, Path) and one.colour == colour]


def discs(position):
    """Where each power's status stands."""
    shapes = picture(position).drawing.shapes
    statuses = [(one.x, one.y - 5) for one in shapes if isinstance(one, Label) and one.size == 14]
    return dict(zip(position.view(0).board.powers, statuses, strict=True))


def nearest(at, point):
    return min(at, key=lambda code: dist(at[code], point))


def arrow(block, colour, at):
    (shaft,) = (path for path in paths(block, colour) if path.stroke >= 3)
    (head,) = (path for path in paths(block, colour) if len(path.points) == 3 and not path.stroke)
    return nearest(at, shaft.points[0]), nearest(at, head.points[0])


def begun(**changes):
    start = opening("1630", 3, "map")
    return Position.start(start.game, replace(start.setup, **changes))


def crowded(position):
    """The picture with every player's influence in every power."""
    view = position.view(0)
    stack = next(stack for stacks in view.board.stacks for stack in stacks.values())
    stacks = tuple(dict.fromkeys(view.board.powers, stack) for _ in view.names)
    return picture(position, view=replace(view, board=replace(view.board, stacks=stacks)))


def with_more_powers():
    data = deepcopy(built_in().model_dump(mode="json", by_alias=True))
    for code in ("OTT", "RUS", "SAV", "SWI", "VEN"):
        data["powers"][code] = data["powers"]["AUS"] | {"name": code.title()}
        data["map"]["borders"].append([code, "POL"])
    data["sides"]["most"] = data["options"]["italy"]["side_most"] = 8
    data["powers"]["ENG"]["name"] = "Britain"
    data["powers"]["FRA"]["name"] = "法国"
    return begun(data=data)


def test_an_arrow_shows_the_proposed_war_or_else_the_last_with_its_winner(game):
    at, last, winners = discs(game[0]), None, set()
    assert "Last war" not in texts(picture(game[0]))
    for position in game[1:200]:
        done = (one.facts for one in position.steps[-1].events if one.kind in ("war", "alliance"))
        last = next(done, last)
        block, motion = picture(position), position.view(0).motion
        gilded = [one for one in block.drawing.shapes if one.colour == GOLD]
        if motion:
            assert arrow(block, RED if motion.kind == "war" else GREEN, at) == motion.powers
            assert not gilded and "It is proposed" in block.text
        elif last and "side" in last:
            assert arrow(block, GREEN, at) == (last["first"], last["second"]) and not gilded
        elif last:
            assert arrow(block, INK, at) == (last["attacker"], last["defender"])
            disc = max(gilded, key=lambda box: box.width)
            assert nearest(at, (disc.x, disc.y)) == last["winner"]
            assert f"{position.view(0).rules.countries[last['winner']].name} won" in block.text
            winners.add(last["winner"] == last["attacker"])
    assert winners == {True, False}


def test_a_side_has_a_shape_as_well_as_a_colour_and_a_truce_has_a_flag(game):
    position = game[-1]
    at, powers, block = discs(position), position.view(0).board.powers, picture(position)
    boxes = [one for one in block.drawing.shapes if isinstance(one, Box) and one.width == 25]
    squares = {nearest(at, (one.x + 12, one.y + 12)) for one in boxes if one.colour == "#d9261c"}
    filled = [one.points for one in paths(block, "#1546c8") if not one.stroke]
    diamonds = {nearest(at, (top[0], right[1])) for top, right, *_ in filled if top[1] < 286}
    assert squares == {code for code in powers if powers[code].side == "red"} != set()
    assert diamonds == {code for code in powers if powers[code].side == "blue"} != set()
    poles = [one for one in paths(block, INK) if one.stroke == 1.5]
    assert len(poles) - 1 == sum(bool(one.truce) for one in powers.values()) > 0


def test_lines_join_all_neighbours_and_pass_through_no_other_power(game):
    for position in (game[0], begun(), with_more_powers()):
        at, neighbours = discs(position), position.view(0).rules.neighbours
        lines = [path.points for path in paths(picture(position), LINE) if path.stroke == 1][:-1]
        ends = [(nearest(at, line[0]), nearest(at, line[-1])) for line in lines]
        assert sorted(ends) == sorted((a, b) for a in at for b in neighbours[a] if a < b)
        for line, pair in zip(lines, ends, strict=True):
            assert all(dist(at[code], one) > 14 for code in at.keys() - pair for one in line), pair


def test_only_the_readers_own_counters_are_shown(game):
    position = game[len(game) // 2]
    at = discs(position)
    for seat in (None, *range(6)):
        shapes = picture(position, seat).drawing.shapes
        counts = [one for one in shapes if isinstance(one, Label) and one.colour == "#ffffff"]
        shown = {nearest(at, (one.x, one.y)): int(one.text) for one in counts if one.text.isdigit()}
        assert shown == ({} if seat is None else position.view(seat).interests)


def test_influence_is_shown_with_its_holder_and_direction(game):
    board = game[-1].view(0).board
    stacks = [(seat, one) for seat, held in enumerate(board.stacks) for one in held.values()]
    assert {one.descendant for _, one in stacks} == {True, False}
    labels = [one for one in picture(game[-1]).drawing.shapes if isinstance(one, Label)]
    shown = [(one.text, one.colour != "#ffffff") for one in labels if one.text[1:].isdigit()]
    wanted = [(f"{'ABCDEF'[seat]}{one.influence}", one.descendant) for seat, one in stacks]
    assert sorted(shown) == sorted(wanted)


def test_the_fullest_map_is_small_and_has_room_for_all_influence(game):
    drawing = crowded(game[-1]).drawing
    labels = [one for one in drawing.shapes if isinstance(one, Label)]
    chips = [one for one in labels if one.text[1:].isdigit()]
    assert len(chips) == 60 and all(10 < one.x < 350 and one.y < 284 for one in chips)
    assert all(abs(a.x - b.x) > 21 or abs(a.y - b.y) > 14 for a, b in combinations(chips, 2))
    assert drawing.height <= 349 and min(one.size for one in labels) >= 11
    assert len(png(drawing).result()) < 45_000


def test_powers_that_a_club_adds_or_renames_have_a_place():
    position = with_more_powers()
    block, at = picture(position), discs(position)
    assert {"Ott", "Ven", "Britain", "FaGuo"} <= set(texts(block))
    assert all(dist(one, other) > 40 for one, other in combinations(at.values(), 2))
    boxes = [one for one in block.drawing.shapes if isinstance(one, Box)]
    assert all(box.x + box.width <= 360 and box.y < block.drawing.height for box in boxes)
    assert "England" in texts(picture(begun()))


def test_the_key_says_who_a_number_stands_for_and_the_text_does_not():
    position = begun(players=("Борис", "#7", "Bob"))
    shown = texts(picture(position))
    assert all(text.isascii() for text in shown)
    key = shown.index("Boris") - 1
    assert shown[key : key + 6] == ["B", "Boris", "X", "#2", "Y", "Bob"]
    assert "#2 is the player in seat 2." in shown
    assert "#2" not in RENDERER.text(RENDERER.page("1630/position.j2", **position.facts(0)))


def test_six_long_names_differ_in_the_key():
    names = ("Alexandra Lee", "Alexandra Smith", "Christina", "Christine", "Wolfgang", "Maximilian")
    shown = texts(picture(begun(players=names)))
    assert {"A.Lee", "A.Smit", "Chr.na", "Chr.ne"} <= set(shown)


def test_cyrillic_and_other_letters_are_spelled_in_ascii():
    assert short_names(["Женя", "Игорь", "Łukasz", "Søren"], 9) == [
        "Zhenya",
        "Igor'",
        "Lukasz",
        "Soren",
    ]
