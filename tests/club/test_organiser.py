"""The organiser is in charge: of the roster, of a league, and of who comes next."""

import pytest

from tests.club.helpers import NAMES, about, attach, create_league, finish, master, running, shown
from tests.club.test_sheets import workbook
from tests.rig.club import shell


@pytest.mark.slow
@pytest.mark.archive
def test_a_club_moves_in_plays_a_season_and_is_handed_over_by_mail(club):
    gm, people, sent = club["GM"], [club[name] for name in NAMES[:12]], []
    club.listeners.append(lambda raw, _: sent.extend([raw] if b"From: GM <" in raw else []))
    roster = [["Our members"], ["Name", "E-mail"], *([one.name, one.address] for one in people)]
    past = [["Table", "Date", "Game type", "Player", "Cash"]] + [
        [f"night {at // 4}", f"0{at // 4 + 1}/06/2030", "Acquire", name, 1000 * (50 - at)]
        for at, name in enumerate([*NAMES[:11], "Old Tom"])
    ]
    attach(gm, {"club.xlsx": workbook(Members=roster, Results=past)}, "Here is our club.")
    assert "New to the club: Old Tom." in gm.reply("day first")
    assert "12 invitations" in gm.reply("yes")
    for person in people[:10]:
        person.reply("yes")
    assert "Old Tom" in people[0].reply("ratings")

    gm.reply(
        "league create spring acquire rounds 2 final points=10,6,3,1 closed=true start=20 March"
    )
    assert "Its tables play Acquire" in gm.last
    gm.reply("league invite spring all")
    for person in people:
        assert "You are in the league spring" in person.reply("yes")
    assert "has entered spring, which has 12 players" in gm.last
    gm.reply("league apart spring Ann and Bob")
    club.wait(days=6)
    pub, *_ = tables = shown(club)["tables"]
    assert not any({"Ann", "Bob"} <= {*one["players"]} for one in tables)

    gm.reply("league elsewhere spring-r1t1"), gm.reply("yes")
    finish(club)
    assert "The result of spring-r1t3: 1." in gm.last
    assert "waits for your 'league result spring-r1t1'" in gm.reply("status")
    scores = ", ".join(f"{name} {40 - at},000" for at, name in enumerate(pub["players"]))
    gm.reply(f"league result spring-r1t1 {scores}"), gm.reply("yes")
    assert len(running(club)) == 3

    gm.reply("members drop Lou because he has moved away"), gm.reply("yes")
    gm.reply("league penalty spring Cy 2 because he came late")
    assert "he came late" in club["Di"].last
    finish(club), finish(club)
    (champion,) = shown(club)["champions"]
    assert f"The league spring is over. {champion} wins it" in gm.last
    assert b"1," + champion.encode() in gm.reply("export standings spring").files["standings.csv"]

    gm.reply("masters add Di"), gm.reply("yes"), club["Di"].reply("yes")
    gm.reply("masters remove gm@example.org"), gm.reply("yes")
    assert "The club has 1 game master: di@example.org" in club["Ed"].last
    assert "autumn is open" in club["Di"].reply("league create autumn like spring")
    assert "The places score 10, 6, 3 and 1" in club["Ed"].last and "autumn" not in club["Lou"].last
    assert len(sent) == 19


def test_a_closed_league_takes_members_and_those_invited(club, table):
    master(club, "league create spring acquire closed=true")
    master(club, "create solo acquire bots 1", "Ed")
    assert "is closed" in master(club, "join spring", "Ed")
    assert master(club, "join spring", "Bob").result == "accepted"
    master(club, "invite di@example.org to spring")
    assert "Invitation to the league spring" in club["Di"].last.subject
    assert "as Dee" in club["Di"].reply("yes, as Dee")


@pytest.mark.settings('allow = ["@nowhere.example"]')
def test_an_invitation_opens_a_private_judge(club):
    master(club, "league create spring acquire\ninvite di@example.org to the club")
    master(club, "league add spring ed@example.org")
    assert [club[name].reply("yes").result for name in ("Di", "Ed")] == ["accepted"] * 2


def test_a_start_that_finds_too_few_tells_the_organiser(club):
    master(club, "league create spring acquire\nleague start spring on 20 March")
    assert "starts on Thu 20 Mar 2031, 07:00" in master(club, "status")
    club.wait(days=6)
    assert "has 0 players, and needs 3. So it has not started" in club["GM"].last


def test_points_by_place_a_penalty_and_another_round(club):
    create_league(club, 3, "--rounds", 1, "--option", "points=5,3,0.5"), club.run()
    master(club, "league result spring-r1t1 Ann 100, Bob 100, Cy 50")
    assert [row["points"] for row in shown(club)["standings"]] == [4, 4, 0.5]
    assert "a reason" in master(club, "league penalty spring Ann 1")
    master(club, "league penalty spring Ann 1 because she peeked")
    assert shown(club)["champions"] == ["Bob"] and "peeked" not in str(shown(club))
    master(club, "league result spring-r1t1 Cy, Bob, Ann")
    assert shown(club)["champions"] == ["Cy"]
    master(club, "league set spring rounds=2")
    assert running(club) == ["spring-r2t1"] and shown(club)["champions"] == []
    assert "cannot have fewer" in master(club, "league set spring rounds=1")


def test_an_empty_seat_in_a_final_goes_to_the_next_in_the_standings(club):
    create_league(club, 5, "--rounds", 1, "--seats", 5, "--final"), club.run()
    master(club, "join waiting list", "Sue")
    master(club, "league set spring seats=3\nleague result spring-r1t1 Ann, Bob, Cy, Ed, Di")
    master(club, "leave spring", "Bob")
    assert "You are next in the standings" in club["Ed"].last
    club["Ed"].reply("no"), club["Di"].reply("yes")
    assert shown(club)["tables"][-1]["players"] == ["Ann", "Di", "Cy"]


def test_a_leagues_own_master_has_its_commands_and_no_others(club):
    master(club, "league create spring acquire master=dep@example.org\nleague create fall acquire")
    dep = club["Dep"]
    assert "league penalty" in dep.reply("help club") and "masters add" not in dep.last
    assert dep.reply("league set spring rounds=2").result == "accepted"
    for line in ("league set fall rounds=2", "league set spring master=none", "export members"):
        assert dep.reply(line).result == "refused"
    dep.reply("league invite spring ann@example.org, bob@example.org cy@example.org")
    for name in ("Ann", "Bob", "Cy"):
        club[name].reply("yes")
    dep.reply("league start spring")
    assert master(club, "league result spring-r1t1 Ann, Bob, Cy", "Dep").result == "accepted"
    assert running(club) == ["spring-r2t1"]


def test_a_master_counts_from_their_yes_and_cannot_lock_out_the_settings(club, table):
    di = club["Di"]
    master(club, "masters add di@example.org")
    offer = di.last
    assert di.write("members").result == master(club, "masters accept", "Ed").result == "refused"
    di.reply("yes", to=offer)
    assert "di@example.org is now a game master" in table[0].last
    assert "only the operator" in master(club, "masters remove gm@example.org", "Di")
    master(club, "masters remove gm@example.org")
    club["GM"].unread(), master(club, "game friday\nresign", "Bob")
    assert "Bob has resigned" in di.last and club["GM"].unread() == []
    assert "no master" in master(club, "masters remove di@example.org", "Di")
    master(club, "masters add gm@example.org"), club["GM"].reply("yes", club["GM"].last)
    master(club, "masters remove di@example.org")
    assert di.reply("members").result == "refused"


def test_an_offer_of_mastership_can_be_withdrawn(club):
    master(club, "masters add di@example.org"), master(club, "masters remove di@example.org")
    club["Di"].reply("yes")
    assert "di@" not in master(club, "masters")


def test_a_member_is_renamed_and_erased_with_one_command(club, table):
    master(club, "members rename Bob to Robert")
    assert "changed your name to Robert" in table[1].last
    master(club, "members erase Robert"), club.run()
    assert "This is my last mail" in table[1].last
    assert (
        "Nothing is stored" in shell("person", "export", table[1].address, cwd=club.folder).stderr
    )


def test_a_host_hears_the_result_of_a_game_that_all_agree_to_end(club, table):
    master(club, "host sunday acquire with Ann, Bob")
    for person in table[:2]:
        person.reply("offer end", about(person, "sunday"))
    assert "The result of sunday: 1." in club["GM"].last


def test_a_result_is_read_as_people_type_it_and_a_first_name_is_enough(club):
    create_league(club, 3, "--rounds", 1), club.run()
    master(club, "members rename Bob to Bob Smith\nmembers rename Cy to Cy Day")
    for text in (
        " Cy 41,200, Bob Smith 38,000,\nAnn 900",
        " Cy 41,200, Bob\nSmith 38,000, Ann 900",
        "\nAnn 900\nBob Smith: $38,000\nCy 41200",
        ":\n- Cy 41200\n- Bob 38000\n- Ann 900",
        " 1st Cy 41200, 2nd Bob 38000, 3rd Ann 900",
    ):
        answer = club["GM"].reply(f"league result spring-r1t1{text}")
        assert "1. Cy Day (41,200), 2. Bob Smith (38,000), 3. Ann (900)." in answer, text
        assert "left this out" not in answer
    assert "or for none" in club["GM"].reply("league result spring-r1t1 Cy 5, Bob, Ann 2")
    assert "standings now" not in master(club, "league bonus spring Cy 0.5 because she hosted")
    master(club, "league result spring-r1t1\n1. Ann\n1. Bob\n3. Cy\nleague set spring points=4,2,1")
    assert [row["points"] for row in shown(club)["standings"]] == [3, 3, 1.5]
    master(club, "members rename Ann to Bob Jones")
    assert "Bob Jones or Bob Smith?" in master(club, "league bonus spring Bob 1 because of it")


def test_a_leagues_own_master_is_not_told_the_address_of_someone_who_is_left_out(club, table):
    master(club, "ban Bob"), master(club, "league create spring acquire master=dep@example.org")
    assert "Bob cannot be invited" in club["Dep"].reply("league invite spring all")
    assert "bob@" not in club["Dep"].last


def test_status_shows_a_league_whose_last_result_has_been_taken_back(club):
    create_league(club, 3, "--rounds", 1), club.run()
    master(club, "league result spring-r1t1 Ann, Bob, Cy")
    assert "league result" not in club["GM"].reply("status", club["GM"].last)
    master(club, "import undo")
    assert "waits for your 'league result spring-r1t1'" in master(club, "status")
