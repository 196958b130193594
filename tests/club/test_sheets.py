"""Spreadsheets of members and results, by mail and in the shell."""

import csv
import io
from datetime import date

import openpyxl
import pytest

from adjudicator.club.sheets import cells, files, games
from adjudicator.engine.game import Refusal
from tests.club.helpers import attach, create_league, finish, master, shown
from tests.rig.club import shell

RESULTS = """\
game,date,kind,player,score
pub1,2026-03-14,acquire,Ann,41200
pub1,2026-03-14,acquire,Zoë,38000
pub2,2026-04-03,1630,Zoë,31
pub2,2026-04-03,1630,Ann,31
"""
READ = [
    ("pub1", date(2026, 3, 14), "acquire", [("Ann", 1, 41200), ("Zoë", 2, 38000)]),
    ("pub2", date(2026, 4, 3), "1630", [("Zoë", 1, 31), ("Ann", 1, 31)]),
]


def read(content):
    raw = content.encode() if isinstance(content, str) else content
    (sheet,) = files.read(files.File("club.csv", raw))
    return [
        (one.label, one.day, one.kind, [(p.line.cells["player"], *p[1:]) for p in one.players])
        for one in games.gather(sheet.lines, "")
    ]


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def run(club, text, *more, what="results"):
    (club.folder / "club.csv").write_text(text, encoding="utf-8")
    return shell(what, "import", "club.csv", *more, cwd=club.folder)


def exported(club):
    return shell("results", "export", cwd=club.folder).stdout


@pytest.mark.parametrize(
    "content",
    [
        RESULTS,
        RESULTS.replace("\n", "\r\n").encode("utf-8-sig"),
        RESULTS.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + RESULTS.replace(",", ";").replace("41200", "41.200,00 €"),
        "Our club\n\n" + RESULTS.replace("41200", '"$41,200"') + ",,,,\nTotal,,,,79262\nBy Ann\n",
        RESULTS.replace("2026-03-14", "14/03/2026").replace("2026-04-03", "3/4/26"),
        RESULTS.replace("2026-03-14", "3/14/2026").replace("2026-04-03", "4/3/2026"),
        RESULTS.replace("pub1,2026-03-14,acquire,Zoë", ",,,Zoe\u0308").replace("game,", "Game ID,"),
        workbook(
            Results=[
                [None, "Game", "Date", "Kind", "Player", "Score"],
                [None, "pub1", date(2026, 3, 14), "Acquire", "Ann", 41200.0],
                [None, None, None, None, "Zoë ", "38,000"],
                [None, "pub2", 46115, 1630, "Zoë", 31],
                [None, "pub2", "3 April 2026", "1630 Something", "Ann", 31],
            ]
        ),
    ],
    ids=range(9),
)
def test_a_file_is_read_as_people_save_it(content):
    assert read(content) == READ


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (RESULTS.encode("cp1252"), "is not UTF-8"),
        (RESULTS.replace("41200", "41,200"), "row 2: It has more cells"),
        (RESULTS.replace("41200", "412.5"), "row 2: The score '412.5' is not a whole number"),
        (RESULTS.replace("38000", ""), "row 3: It has no score"),
        (RESULTS.replace("2026-04-03", "2026-02-30"), "row 4: '2026-02-30' is not a date"),
        (RESULTS.replace("2026-04-03", "03/04/2026"), "Fri 3 Apr 2026 or Wed 4 Mar 2026?"),
        (RESULTS.replace("2026-03-14", "14/3/26").replace("2026-04-03", "4/13/26"), "other order"),
        (RESULTS.replace("1630", "chess"), "no game called 'chess'"),
        (RESULTS.replace("pub1", "pub0", 1), "row 2: pub0 of Sat 14 Mar 2026 has only this row"),
        ("Ann,Bob\n41200,38000\n", "no row of headings"),
        (b"PK\x03\x04 cut short", "not an .xlsx workbook"),
        (RESULTS + "a,b,c,d,e\n" * 51_000, "the limit is 50,000 rows"),
    ],
    ids=range(12),
)
def test_a_file_that_cannot_be_read_for_sure_names_the_cause(content, why):
    with pytest.raises(Refusal) as refusal:
        read(content)
    assert why in refusal.value.why


def test_scores_and_places():
    assert [*map(cells.score, ("(500)", "\u22123", "4.12E+04", "41 200"))] == [
        -500,
        -3,
        41200,
        41200,
    ]
    assert [*map(cells.place, ("1st", "2.", "=3", "4.0", "0", "x"))] == [1, 2, 3, 4, None, None]


def test_the_shell_shows_first_imports_once_and_reads_its_own_export(club):
    assert "New to the club: Ann and Zoë." in run(club, RESULTS).stdout
    assert len(exported(club).splitlines()) == 1
    assert "'import undo " in run(club, RESULTS, "--yes").stdout
    once = exported(club)
    assert once.splitlines()[1] == "pub1,2026-03-14,acquire,Ann,41200,1,"
    for text in (RESULTS, once):
        assert "nothing changes" in run(club, text, "--yes").stdout
    assert "Zoë" in club["Ed"].write("ratings acquire")

    assert (
        "Changed since an earlier import" in run(club, RESULTS.replace("38", "48"), "--yes").stdout
    )
    assert "Zoë,48000,1" in exported(club) and "38000" not in exported(club)
    master(club, "import undo")
    assert exported(club) == once
    master(club, "import undo")
    assert "Zoë" not in master(club, "members") and len(exported(club).splitlines()) == 1


def test_an_export_holds_hosted_games_and_an_erased_player_stays_erased(club, table):
    finish(club)
    run(club, RESULTS, "--yes")
    shell("person", "erase", "Zoë", "--yes", cwd=club.folder)
    once = exported(club)
    assert "friday" in once and "Zoë" not in once
    for text in (once, RESULTS):
        assert "nothing changes" in run(club, text, "--yes").stdout


def test_names_that_a_spreadsheet_would_run_come_out_as_text(club):
    run(club, RESULTS.replace("Ann", "=1+1").replace("pub1", "@pub"), "--yes")
    assert "'@pub,2026-03-14,acquire,'=1+1," in exported(club)
    assert "nothing changes" in run(club, exported(club), "--yes").stdout
    file = master(club, "export members").files["members.csv"]
    assert [row[0] for row in csv.reader(io.StringIO(file.decode("utf-8-sig")))][1] == "'=1+1"


def test_doubts_are_asked_about_by_mail_and_the_answers_add_up(club):
    run(
        club, "name,email\nAnn Lee,lee@example.org\nAnn Wu,wu@example.org\n", "--yes", what="person"
    )
    gm, text = club["GM"], RESULTS.replace("2026-04-03", "03/04/2026")
    assert "Answer 'day first' or 'month first'" in attach(gm, {"club.csv": text.encode()})
    assert "is 'Ann' Ann Lee, Ann Wu or someone new?" in gm.reply("Day first")
    assert "Ann is Ann Lee" in gm.reply("Ann is Ann Lee")
    assert "Ann is Ann Wu" in gm.reply("Yes, Ann is Ann Wu") and gm.last.result == "held"
    assert len(exported(club).splitlines()) == 1
    assert gm.reply("yes").result == "accepted"
    assert "pub2,2026-04-03,1630,Ann Wu,31,1," in exported(club)
    assert "nothing changes" in run(club, text, "--answer", "day first").stdout


def test_only_a_master_imports_and_only_their_own_mail(club):
    attach(club["Ed"], {"club.csv": RESULTS.encode()}, "import")
    assert club["Ed"].last.result == "refused"
    assert "no such file" in master(club, "import mail 1")


def test_members_are_invited_once_and_get_no_other_mail_before_their_yes(club):
    text = "First name,Surname,E-mail\nDi,Ross,DI@example.org\nEd,,ed@example.org\nFlo,,\n"
    assert "2 invitations" in run(club, text, "--yes", what="person").stdout
    assert "nothing changes" in run(club, text, "--yes", what="person").stdout
    club.run()
    assert "member of the club, as Di Ross" in club["Di"].reply("yes")
    master(club, "announce to all: Welcome")
    assert "Welcome" in club["Di"].last and len(club["Ed"].mails) == 1
    assert "Ed, ed@example.org: has not said yes" in master(club, "members")
    master(club, "import undo")
    assert "Di Ross" in master(club, "members") and "ed@" not in club["GM"].last
    assert "member of the club" not in club["Ed"].reply("yes")


@pytest.mark.archive
def test_results_count_in_the_league_that_they_name(club):
    create_league(club, 3), club.run()
    rows = "game,date,player,place,league\na,2026-01-05,Cy,1,{0}\na,2026-01-05,Bob,2,{0}\n"
    assert "Did you mean spring?" in run(club, rows.format("Sprnig")).stderr
    run(club, rows.format("Spring"), "--yes"), club.run()
    assert shown(club)["standings"][0]["name"] == "Cy"
    assert "played elsewhere" in (club.folder / "archive/leagues/spring/index.html").read_text()
    assert "played elsewhere" in (club.folder / "archive/players/3/index.html").read_text()
    old = rows.format("Winter 2019").replace("2026", "2019")
    assert "which game was played?" in run(club, old).stderr
    run(club, old, "--yes", "--answer", "acquire")
    assert "Cy wins it" in club["Bob"].write("standings winter-2019")


def test_two_people_with_one_address_stay_two(club):
    text = "Name,Email\nAnn Lee,lee@example.org\nJim Lee,lee@example.org\nAnn,lee@example.org\n"
    assert "share one: Jim Lee (with Ann Lee)." in run(club, text, "--yes", what="person").stdout
    assert "nothing changes" in run(club, text, "--yes", what="person").stdout
    run(club, RESULTS.replace("Zoë", "Jim Lee"), "--yes")
    assert "Ann Lee,41200" in exported(club) and "Jim Lee,38000" in exported(club)


def test_someone_called_new_does_not_take_the_place_of_their_addresss_owner(club, table):
    run(club, "name,email\nSue,ann@example.org\n", "--yes", "--answer", "Sue is new", what="person")
    assert "- Ann, ann@example.org - Bob" in master(club, "members")
    assert "Sue, no address" in club["GM"].last


def test_an_answer_can_name_someone_who_is_new_in_the_same_mail(club):
    gm = club["GM"]
    roster = "name,email\nAnn Lee,lee@example.org\nAnn Wu,wu@example.org\nSam,gm@example.org\n"
    played = RESULTS.replace("1630,Zoë", "1630,Zoë Day")
    attach(gm, {"members.csv": roster.encode(), "results.csv": played.encode()})
    assert "Zoë (not Zoë Day?)" in gm.reply("Ann is Ann Wu")
    gm.reply("Zoë is Zoë Day")
    assert "2 invitations" in gm.reply("yes") and "You are invited" not in gm.last
    assert exported(club).count("Ann Wu") == exported(club).count("Zoë Day") == 2


def test_two_tables_under_one_label_are_not_taken_for_one_game(club):
    rows = "".join(f"2026-03-14,Acquire,{name},100\n" for name in "ABCDEFGH")
    assert "a table seats at most 6" in run(club, f"date,game,name,score\n{rows}").stderr


def test_a_past_season_can_have_a_long_name(club):
    text = RESULTS.replace("score", "score,season").replace("00\n", "00,Winter League 2025/2026\n")
    run(club, text, "--yes")
    assert "Ann wins it" in club["Ed"].write("standings winter-league-2025-2026")


def test_a_member_who_is_joined_with_a_name_from_a_file_stays_as_they_were(club, table):
    bob = table[1]
    bob.reply("set timezone Asia/Tokyo")
    run(club, RESULTS.replace("Zoë", "Robert"), "--yes")
    assert "no address of Robert" in master(club, "write to Robert: hello")
    assert "no address of Robert" in master(club, "away for Robert until 20 March")
    master(club, "move Robert to bob@example.org"), bob.reply("yes")
    assert "Bob,38000" in exported(club) and "Robert" not in master(club, "members")
    with club.judge.transaction() as tx:
        assert tx.person(bob.address).timezone == "Asia/Tokyo"


@pytest.mark.archive
def test_the_archive_names_nobody_who_has_only_been_invited(club, table):
    run(club, "name,email\nSue Quiet,sue@example.org\n", "--yes", what="person"), club.run()
    stored = [one.read_text() for one in (club.folder / "archive").rglob("*") if one.is_file()]
    assert any("Bob" in text for text in stored)
    assert not any("Quiet" in text for text in stored)


@pytest.mark.parametrize("results_first", [True, False])
def test_a_wrong_address_can_be_taken_back_from_someone_who_has_results(club, results_first):
    steps = [(RESULTS, "results"), ("name,email\nAnn,wrong@example.org\n", "person")]
    for text, what in steps if results_first else steps[::-1]:
        run(club, text, "--yes", what=what)
    club.run()
    master(club, f"import undo {2 if results_first else 1}")
    assert "member of the club" not in club["Wrong"].reply("yes")
    run(club, "name,email\nAnn,ann@example.org\n", "--yes", what="person"), club.run()
    assert "member of the club, as Ann." in club["Ann"].reply("yes")
    assert "Ann,41200" in exported(club)
