"""Every release must open what earlier ones stored. The folders here are never made again."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from adjudicator.record.format import parse
from adjudicator.record.position import replay
from tests.club.helpers import finish, master, running
from tests.formats.make import views
from tests.rig.club import Club, Mail, shell

FORMATS = sorted(file.parent for file in Path(__file__).parent.glob("*/judge.db.xz"))
every_format = pytest.mark.parametrize("stored", FORMATS, ids=lambda folder: folder.name)


def expected(stored):
    return json.loads(lzma.decompress((stored / "expected.xz").read_bytes()))


def covers(found, wanted):
    """Later releases may add keys."""
    if isinstance(wanted, dict):
        return all(key in found and covers(found[key], value) for key, value in wanted.items())
    return found == wanted


def check(position, wanted):
    found = json.loads(json.dumps(views(position)))
    assert all(covers(*pair) for pair in zip(found, wanted, strict=True))


def test_the_newest_migration_has_its_fixture():
    scripts = Path(__file__).parents[2].glob("adjudicator/store/migrations/versions/[0-9]*.py")
    assert FORMATS[-1].name[:4] == max(script.name[:4] for script in scripts)


@every_format
def test_its_records_replay_and_verify(stored):
    for name, wanted in expected(stored).items():
        check(replay(parse((stored / f"{name}.json").read_text())), wanted)
        assert not wanted[0]["over"] or shell("verify", f"{name}.json", cwd=stored).returncode == 0


@every_format
@pytest.mark.slow
def test_its_database_opens_and_plays_on(stored, tmp_path):
    (tmp_path / "judge.db").write_bytes(lzma.decompress((stored / "judge.db.xz").read_bytes()))
    club = Club(tmp_path)
    for name, wanted in expected(stored).items():
        check(club.position(name), wanted)
    prompt = Mail((stored / "prompt.eml").read_bytes())
    assert club["Ann"].reply("play 3A\nsell all\nbuy none", to=prompt).result == "accepted"
    assert club["Bob"].reply("keep all").result == "accepted"
    # Cy's standing order has answered, and Bob's held turn has kept its terms.
    assert club.log()[-2:] == ["dispose Tower: sell 2, trade 0, keep 0", "buy none"]
    why = "Luxor has risen from $300" if stored.name < "0006" else "Luxor has taken over Tower"
    assert why in club["Bob"].last
    assert "a slip" not in (tmp_path / "archive/games/friday/index.html").read_text()


@every_format
@pytest.mark.long
def test_what_was_half_done_is_carried_on(stored, tmp_path):
    folder = stored / "in-flight"
    (tmp_path / "judge.db").write_bytes(lzma.decompress((folder / "judge.db.xz").read_bytes()))
    club = Club(tmp_path)
    ann, bob, cy, di, gm = (club[name] for name in ("Ann", "Bob", "Cy", "Di", "GM"))
    invitation, preview, prompt = (
        Mail((folder / f"{name}.eml").read_bytes()) for name in ("invitation", "preview", "prompt")
    )
    club.run()
    assert "I have passed that on to Bob" in ann.last
    assert ["> Still in the queue." in mail for mail in bob.mails] == [True, False]
    assert "I ignored a reply of yours" in bob.mails[0] and bob.last.result == "accepted"
    assert "taken for a robot's" in shell("mail", "retry", "7", cwd=tmp_path).stderr
    assert "You have a seat in sunday" in di.reply("yes", to=invitation)
    assert gm.reply("yes", to=preview).result == "accepted"
    assert "> Over to you." in cy.last and "> because of a slip" in cy.last
    assert bob.reply("play 1D\nbuy none", to=prompt).result == "accepted"
    assert club.log()[-4:] == ["play 1D", "buy none", "play 5H", "buy 1 Luxor"]


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*/in-flight/cooling.db.xz")))
@pytest.mark.long
def test_a_cooling_move_and_a_proposal_are_carried_on(file, tmp_path):
    (tmp_path / "judge.db").write_bytes(lzma.decompress(file.read_bytes()))
    club = Club(tmp_path)
    club.wait(minutes=15)
    club["Bob"].reply("yes", to=Mail(file.with_name("proposal.eml").read_bytes()))
    assert club.log()[8:] == ["play 7C", "buy none", "play 1D", "buy none"]


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*/in-flight/season.db.xz")))
@pytest.mark.long
def test_a_plan_and_a_season_are_carried_on(file, tmp_path):
    (tmp_path / "judge.db").write_bytes(lzma.decompress(file.read_bytes()))
    club = Club(tmp_path)
    club["Ann"].reply("play 7C\nbuy none", to=Mail(file.with_name("first.eml").read_bytes()))
    assert club.log()[-2:] == ["play 1D", "buy 1 Luxor"]
    finish(club, "spring-r1t1")
    assert running(club) == ["friday", "spring-r2t1"]
    assert "20 Mar" in master(club, "status")


@pytest.mark.long
def test_an_address_that_was_stored_with_accents_in_its_domain_is_respelt(tmp_path):
    stored = FORMATS[0].with_name("0007")
    (tmp_path / "judge.db").write_bytes(lzma.decompress((stored / "judge.db.xz").read_bytes()))
    old = ["ann@bücher.example", "ann@example.org"]
    with closing(sqlite3.connect(tmp_path / "judge.db")) as database, database:
        for table, column in (
            ("seat", "address"),
            ("person", "address"),
            ("outbound", "recipient"),
        ):
            database.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", old)
    club = Club(tmp_path, has_archive=False)
    club["Ann"].sender = "Ann <ann@xn--bcher-kva.example>"
    prompt = Mail((stored / "prompt.eml").read_bytes())
    assert club["Ann"].reply("play 3A\nsell all\nbuy none", to=prompt).result == "accepted"
