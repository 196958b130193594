"""How single replies are read. A slash is a line break."""

import random
from itertools import product

import pytest

from adjudicator.engine.game import bot_mail
from adjudicator.engine.language import courtesy, english
from adjudicator.judge.reading import free_text
from adjudicator.record.position import every_position
from tests.games.playing import GAMES, bot_record, opening
from tests.outside import ROOT
from tests.phrasings.reading import cases, context, effect, outcome, position_at

TURN = "play 7C / buy 1 Luxor"
SETS = ROOT / "tests/phrasings/sets"
SAME = "play 7C; buy 1 Luxor"


def at(name):
    return position_at(ROOT / f"orders/positions/{name}.json", None)


def read(text, position=None):
    position = position or at("two-chains")
    player = position.setup.players[position.awaited[0]]
    return outcome(position, player, text.replace(" / ", "\n"))


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("7C", "play 7C"),
        ("play7c", "play 7C"),
        ("7C, buy 2 Tower", "play 7C; buy 2 Tower"),
        ("c7 and 3 tower", "play 7C; buy 3 Tower"),
        ("Hello all, / I'll put 7C down and take a Luxor, please. / Thanks, / Ann", SAME),
        ("hi can you place 7c for me and buy a luxor share thanks", SAME),
        ("Guten Tag, / 7C, a Luxor / Tschüss", SAME),
        ("9F, Imperial, I get one free share", "play 9F; found Imperial"),
        ("play 7C / pass", "play 7C; buy none"),
        ("play 7C / buy max Tower", "play 7C; buy 3 Tower"),
        ("7C / buy two / Tower and one / Luxor", "play 7C; buy 2 Tower, 1 Luxor"),
        ("9F, call it Imperial, and 3 of them", "play 9F; found Imperial; buy 3 Imperial"),
        ("3A to merge. Swap my four Towers for 2 Luxor.", "play 3A; dispose Tower: trade 4"),
        (f"Sorry for the delay / {TURN} / Sent from my iPhone", SAME),
        (f"All, / {TURN} / Best, Ann", SAME),
        (f"Folks: / {TURN} / Love, Ann", SAME),
        (f"{TURN} / Verstuurd vanaf mijn iPhone", SAME),
        (f"{TURN} / Obtenir Outlook pour Android", SAME),
        (f"{TURN} / iPhone\u304b\u3089\u9001\u4fe1", SAME),
        ("7C, buy enough Tower to lead", "play 7C; buy enough Tower to lead"),
        (f"{TURN} / Take care / Ann Lee / Game Designer / 12 Tower Street", SAME),
        (f"Warning: this sender is external to the organisation. / {TURN}", SAME),
        (f"{TURN} / Regards / Ann Lee / Example Trading Ltd", SAME),
        (f"{TURN} / Ann Lee | Regional Sales | 312-555-0177", SAME),
        (f"Ann Lee / Tower Road 12 / +44 20 7946 0123 /  / {TURN}", SAME),
    ],
)
def test_a_move_is_final_when_every_word_is_accounted_for(text, orders):
    assert read(text) == ("final", orders)


@pytest.mark.parametrize(
    "chat",
    [
        "Hope the kids are better",
        "Lovely weather in Leeds today.",
    ],
)
def test_harmless_chat_leaves_the_move_exact(chat):
    assert read(f"{TURN} / {chat}") == ("chat", SAME)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("paly 7C / buy 3 towr", "play 7C; buy 3 Tower"),
        ("play 7C / by 2 tower", "play 7C; buy 2 Tower"),
        ("play 7C / buy 2 tower / and a luxor", "play 7C; buy 2 Tower, 1 Luxor"),
        ("7C / 2 Luxxor / 1 Tower", "play 7C; buy 2 Luxor, 1 Tower"),
        ("7C, 1 Luxor, next turn 9F", SAME),
        ("Not 3A, that only helps Bob. 7C it is. One Luxor", SAME),
        ("7C, 1 Luxor at $300", SAME),
        (f"{TURN} / only if Bob agrees", SAME),
        (f"Just testing / {TURN}", SAME),
        (f"{TURN} / Sent from my phone by mistake", SAME),
        (f"{TURN} / Ann / Draft", SAME),
        ("play 7C?", "play 7C"),
        ("play 7C / buy Luxor", SAME),
        (f"Can I do this: / {TURN}", SAME),
        (f"{TURN} / but hold on to it, I'll confirm tonight", SAME),
        (f"{TURN} / I nearly played 3E", SAME),
        (f"{TURN} / sorry, Tower not Luxor", "play 7C; buy 1 Tower"),
        (f"{TURN} / Actually no, make it Tower", "play 7C; buy 1 Tower"),
        (f"{TURN} / hmm, Tower instead of Luxor", "play 7C; buy 1 Tower"),
        (f"{TURN} / Actually, make that 2 Tower", "play 7C; buy 2 Tower"),
        (f"{TURN} / no wait, two of them", "play 7C; buy 2 Luxor"),
        (f"{TURN} / Oops - I meant 3E", "play 3E; buy 1 Luxor"),
        (f"{TURN} / Wait, no. 3E instead.", "play 3E; buy 1 Luxor"),
        ("7C / buy 2 Tower sorry luxor", "play 7C; buy 2 Luxor"),
        ("play 7C / buy 1 Tower, sorry, 1 Luxor", SAME),
        ("7C, 1 Tower *luxor", SAME),
        ("play 7C / buy 2 Tower / sorry, 1 Luxor", SAME),
        ("play 7C / do nothing for now", "play 7C; buy none"),
    ],
)
def test_what_may_bear_on_the_move_makes_it_a_proposal(text, orders):
    assert read(text) == ("proposed", orders)


@pytest.mark.parametrize(
    "text",
    [
        *("Don't play 7C", "play 13C", "play 7C / buy 3", "play 7C / buy a share", "Found it"),
        *(
            "play 7C / buy 2 Sackson",
            "if Luxor is taken over:",
        ),
        *("Thanks, will look tonight", "9F, found Tower"),
        f"{TURN} / Scratch that.",
        f"{TURN} / Sorry, wrong game",
        f"{TURN} / Please ignore this email, sent in error, delete it now",
    ],
)
def test_with_no_good_reading_there_is_no_proposal(text):
    assert read(text) == ("nothing", "")


@pytest.mark.parametrize(
    "line",
    [
        *("Just the tile", "That's for next turn", "Same again", "Use my power too", "Scrub round"),
        *("Forget the shares", "TBC", "Still deciding", "Plus the usual", "would be madness"),
        *("Hit send by accident", "Tell me the cost", "Ann / PS no shares"),
    ],
)
def test_a_short_remark_holds_the_move(line):
    assert read(f"{TURN} / {line}").how != "final"


@pytest.mark.parametrize("line", ["Example:", "Next turn I will", "For the Sunday game:"])
def test_one_that_leads_into_the_move_makes_it_a_guess(line):
    assert read(f"{line} / {TURN}").how in ("proposed", "nothing")


@pytest.mark.parametrize("name", ["two-chains", "1630-first-turn"])
def test_no_word_of_a_game_passes_for_courtesy(name):
    language = context(position=at(name), seat=0).seat.language
    pieces = (word for word, token in language.pieces().items() if not token.is_guess)
    words = {*pieces, *language.verbs, *english.NUMBERS, "a", "an", "all"}
    assert [word for word in words if courtesy.without(word) != word] == []


def test_a_power_is_understood_in_a_sentence():
    position = at("out-of-cash")
    assert read("I'd like the five extra tiles", position) == ("final", "power tiles")
    assert read("use free power", position) == ("final", "power free")


def test_1630_is_understood_in_sentences():
    opening = at("1630-set-up")
    cards = [card for card in opening.view(0).hand if card[-1].isdigit()][:2]
    assert read(" ".join(cards).lower(), opening) == ("final", f"start {' '.join(cards)}")
    assert read("both GER2 and DEN3", opening) == ("proposed", "start GER2 DEN3")
    assert (
        "play" not in read("war FRA SPA / keep FRA3, discard lowest", at("1630-first-turn")).orders
    )
    assert read("no cards for me", opening) == ("final", "start none")


@pytest.mark.parametrize(
    "wish", ["in the market I'd like FRA3", "swap lowest for NET3", "take anything but FRA1"]
)
def test_a_wish_for_the_market_is_no_card_of_the_turn(wish):
    found = read(f"war FRA SPA / discard lowest / {wish}", at("1630-first-turn"))
    assert found.how == "nothing" or found.orders == "war FRA SPA; discard lowest"


@pytest.fixture(scope="module")
def ballot():
    positions = every_position(bot_record("1630", 4, "words"))
    return next(one for one in positions if one.view(one.awaited[0]).decision == "vote")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("aye", ("final", "yes")),
        ("Nay!", ("final", "no")),
        ("I vote against", ("final", "no")),
        ("I'll sit this one out, thanks", ("final", "abstain")),
        ("Oh no!", ("nothing", "")),
        ("abstian", ("proposed", "abstain")),
        (
            "yes / Actually no, that would be daft. Put me down as abstaining.",
            ("proposed", "abstain"),
        ),
        ("No problem", ("nothing", "")),
        ("no unless Bob pays", ("nothing", "")),
        ("Yes I saw the mail, no need to chase. Will vote tonight.", ("nothing", "")),
    ],
)
def test_a_ballot(ballot, text, expected):
    assert read(text, ballot) == expected


@pytest.mark.parametrize(
    ("text", "commands", "certainty"),
    [
        ("Please pause the game", ["pause the game"], "FINAL"),
        ("I'd like to join friday, thanks", ["join friday"], "FINAL"),
        ("Could I see the board?", ["status"], "FINAL"),
        ("Could you extend the deadline by two days?", ["extend 2d"], "GUESS"),
        ("pause over Christmas", ["pause"], "GUESS"),
        ("I'm on holiday until the 21st of March, sorry", ["away until 21 March"], "GUESS"),
        ("I want to play Acquire against three bots", ["create t1 acquire bots 3"], "GUESS"),
        ("Please don't pause", [], "FINAL"),
    ],
)
def test_a_command_in_a_sentence(text, commands, certainty):
    found = free_text.read([text], context(is_master=True))
    calls = [item.text for item in found.items if hasattr(item, "command")]
    assert (calls, found.leftover.certainty.name) == (commands, certainty)


WORDS = {
    "acquire": "and a one 2 3 more not no Tower Luxor Imperial American buy sell keep trade "
    "all rest play found instead or none pass free tiles power end game merge survivor half too",
    "1630": "and a 1 2 both not no yes aye abstain France Spain Dutch FRA2 SPA1 army leader "
    "war attack play discard best lowest swap take for with none or instead pass on",
}


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", ["a", pytest.param("b", marks=pytest.mark.slow)])
@pytest.mark.slow
def test_no_extra_line_of_game_words_changes_a_whole_move_without_a_yes(name, seed):
    """A line that is itself a properly spelt order is no extra: it is a part of the move."""
    dice, tried = random.Random(seed), 0
    for position in list(every_position(bot_record(name, 4, seed)))[:-1:5]:
        view = position.view(seat := position.awaited[0])
        lines, player = bot_mail(position.game, view), position.setup.players[seat]
        orders = [order for line in lines for order in position.game.grammar.parse(line)]
        if (light := context(position=position, seat=seat)).seat.fit(orders).name != "WHOLE":
            continue
        for _ in range(12):
            extra = " ".join(dice.choices([*WORDS[name].split(), *view.hand], k=dice.randint(1, 4)))
            if not position.game.grammar.parse(extra):
                place = dice.randint(0, len(lines))
                how, made = outcome(
                    position, player, "\n".join([*lines[:place], extra, *lines[place:]]), light
                )
                if how == "final":
                    assert effect(position, seat, made.split("; ")) == effect(
                        position, seat, lines
                    ), extra
                tried += 1
    assert tried > 200


@pytest.mark.parametrize("between", [" / ", ", ", " and ", " "])
def test_each_of_two_defunct_chains_keeps_its_own_verb(between):
    position = position_at(SETS / "j/positions/acquire.json", 151)
    forms = ["{0} {1}", "{0}: {1}", "{0} - {1}", "{1} {0}", "{1} the {0}"]
    meant = {"dispose Tower: sell 1", "dispose American: keep 5"}
    for one, other in product(forms, forms):
        parts = one.format("Tower", "sell"), other.format("American", "keep")
        for text in (between.join(parts), between.join(reversed(parts))):
            how, orders = read(text, position)
            assert set(orders.split("; ")) == meant or (how != "final" and one != other), text


@pytest.mark.parametrize("wish", ["Bye bye Luxor!", "Good luck Luxor", "Sorry Luxor"])
def test_a_chain_that_is_spoken_to_is_not_bought(wish):
    assert read(f"7C, 2 Tower. {wish}").orders == "play 7C; buy 2 Tower"


@pytest.mark.parametrize("words", ["Luxor goes", "let Luxor go", "Luxor goes down"])
def test_a_chain_that_goes_is_not_the_survivor(words):
    (case,) = (one for one in cases(SETS / "r/phrasings.jsonl") if one["id"] == "r151")
    assert read(words, position_at(case["record"], case["steps"])).orders == "survivor Continental"


def test_a_count_of_something_unknown_is_no_chat():
    assert read("7C, Tower x2, Lx x1").how in ("proposed", "nothing")


def test_a_number_between_two_chains_is_only_proposed():
    assert read("7C / Tower 2 Luxor").how == "proposed"


def test_a_card_stays_with_the_owner_who_is_named():
    case = next(
        one
        for file in sorted(SETS.glob("*/phrasings.jsonl"))
        for one in cases(file)
        if "'s" in one["text"] and any(" from " in line for line in one["means"])
    )
    position = position_at(case["record"], case["steps"])
    assert " from " in outcome(position, case["player"], case["text"]).orders


def test_holding_shares_is_not_buying_them():
    assert read("7C. I have 2 Tower").how != "final"


def test_no_guess_at_a_1630_turn_is_final():
    text = "France marches on Germany under a leader, unrest in Sweden, discard lowest"
    found = read(text, at("1630-first-turn"))
    assert found.how in ("proposed", "nothing") and "leader SWE" not in found.orders


def test_a_list_of_specials_does_not_run_on_from_a_war():
    found = read("France attacks Spain with a leader, army in Sweden", at("1630-first-turn"))
    assert found.orders == "leader FRA; army SWE; war FRA SPA"


def test_cards_that_go_in_are_played():
    found = read("Denmark to attack Germany, all my Denmark cards in", at("1630-first-turn"))
    assert found.orders == "war DEN GER; play DEN1 DEN1"


def test_a_name_ends_at_a_comma():
    parse = GAMES["1630"].grammar.parse
    assert not parse("leader GER, assassin on Bot2 in the Netherlands, GER attacks DEN")


@pytest.mark.parametrize(
    "text",
    [
        "Probably 7C and 2 Tower, but I'll confirm tonight",
        "Bob says to play 7C. I haven't decided.",
        "7C, 2 Tower? Just asking",
        "If I play 3A do I get the bonus in time?",
    ],
)
def test_words_of_the_game_are_not_proposed_while_the_move_is_still_to_come(text):
    assert read(text).how == "nothing"


def test_putting_off_the_rest_of_a_move_leaves_its_first_part():
    assert read("7C. I'll decide about shares once I see my tile").orders == "play 7C"


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("Always abstain for me", "stance all abstain"),
        ("never vote for wars against Spain", "stance all SPA no"),
        ("From now on vote yes whenever France attacks", "stance FRA yes"),
        ("Whenever Spain attacks, vote no and play my best cards", "stance SPA no best"),
        ("Always vote no when Denmark is attacked", "stance all DEN no"),
        ("Please vote against all alliances automatically", "stance ally all no"),
        ("Ask me whenever Poland attacks Sweden", "stance POL SWE ask"),
    ],
)
def test_a_stance_in_ones_own_words_is_proposed(text, stance):
    assert read(text, opening("1630", 3, "stances")) == ("proposed", stance)
