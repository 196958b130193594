"""Muting, banning, blocking, and a member's data."""

import json

import pytest

from tests.club.helpers import finish, master, running
from tests.rig.club import shell

SECRET = "the walrus knows"


def in_archive(club, text):
    files = (file for file in (club.folder / "archive").rglob("*") if file.is_file())
    return [file.name for file in files if text.encode() in file.read_bytes()]


@pytest.mark.archive
def test_press_can_be_removed_from_every_page(club, table):
    table[2].reply("set reports mine")
    table[0].reply("say: Bob is a turnip.")
    assert len(in_archive(club, "turnip")) == 3 and "1, Ann: Bob is" in master(
        club, "game friday\nlog"
    )
    master(club, "game friday\nremove press 1 because it was rude")
    assert in_archive(club, "turnip") == [] and "turnip" not in table[2].last


def test_a_muted_player_plays_on_in_silence(club, table):
    ann = table[0]
    prompt = ann.last
    master(club, "mute Ann because of insults")
    for text in ("say: Hello.", "press to Bob\npsst\nendpress"):
        assert "has muted you" in ann.reply(text, to=prompt)
    assert ann.reply("play 7C\nbuy none", to=prompt).result == "accepted"
    master(club, "unmute Ann")
    assert ann.reply("say: Sorry.", to=prompt).result == "accepted"


def test_a_banned_player_loses_their_seat_and_is_not_heard(club, table):
    ann, bob, _ = table
    master(club, "ban Ann")
    assert "banned you" in ann.last and "A bot has taken over Ann" in bob.last
    assert ann.reply("watch friday") is None and ann.write("create x acquire") is None
    assert "cannot be invited" in master(club, "create x acquire\ninvite ann@example.org", "Bob")
    assert "my-data.json" in ann.reply("export my data").files


@pytest.mark.every_report
def test_a_block_keeps_press_and_invitations_away(club, table):
    ann, bob, cy = table
    bob.reply("block Ann"), bob.reply("yes"), bob.unread()
    ann.reply("say: Hello.")
    assert bob.unread() == [] and "> Hello." in cy.last
    assert "takes no press from you" in ann.reply("press to Bob\npsst\nendpress")
    assert "no invitations" in master(club, "create x acquire\ninvite bob@example.org", "Ann")
    bob.reply("unblock Ann"), ann.write("game friday\nsay: Again."), ann.reply("yes")
    assert "> Again." in bob.last


def test_a_remark_about_blocking_is_no_command(club, table):
    answer = table[0].reply("play 7C\nbuy none\nblock party tonight")
    assert answer.result != "refused" and "no member" not in answer
    table[0].reply("yes", to=answer)
    assert "play 7C" in club.log()


def test_an_export_has_ones_own_text_and_no_key_or_rivals_secret(club, table):
    ann, bob, _ = table
    bob.reply("note: rivals only\nplay 1D\nbuy none")
    ann.reply(f"note: {SECRET}")
    text = ann.reply("export my data").files["my-data.json"].decode()
    assert SECRET in text and json.loads(text)["name"] == "Ann"
    assert "rivals only" not in text and "bob@" not in text
    assert ann.last.head["Message-ID"][1:21] not in text


def everywhere(club):
    """Leave Ann's address and her secret in as many places as can be."""
    ann, bob, cy = club.begin("two-chains")
    ann.reply(f"press to Bob\n{SECRET}\nendpress\nnote: {SECRET}")
    bob.reply("say: Write to Ann@example.org.")
    master(club, "game friday\nadjust Bob cash +100 because ann@example.org says so")
    master(club, f"game friday\nwrite to Ann: {SECRET}")
    finish(club)
    master(club, "create other acquire players 2\ninvite ann@example.org", "Cy"), ann.reply("yes")
    master(club, "league create spring acquire"), master(club, "join spring", "Ann")
    master(club, "watch other", "Joann")
    return ann, bob, cy


def stored(club):
    if club.judge.database.path:
        return b"".join(file.read_bytes() for file in club.folder.glob("judge.db*")).lower()
    shell("backup", "copy.db", cwd=club.folder)
    return (club.folder / "copy.db").read_bytes().lower()


@pytest.mark.slow
@pytest.mark.archive
@pytest.mark.parametrize("by_mail", [True, False])
def test_erasure_leaves_no_address_or_private_text(club, by_mail):
    ann, bob, _ = everywhere(club)
    record = (club.folder / "archive/games/friday/record.json").read_bytes()
    assert SECRET.encode() in stored(club)
    if by_mail:
        assert "my last mail to you" in master(club, "erase my data", "Ann")
    else:
        assert "add --yes" in shell("person", "erase", ann.address, cwd=club.folder).stdout
        assert shell("person", "erase", ann.address, "--yes", cwd=club.folder).returncode == 0
        club.run()
    content = stored(club).replace(b"joann@example.org", b"")
    assert [text for text in (ann.address, SECRET) if text.encode() in content] == []
    assert (
        in_archive(club, ann.address) == []
        and not (club.folder / "archive/players/1/index.html").exists()
    )
    assert (club.folder / "archive/games/friday/record.json").read_bytes() == record
    assert shell("verify", "archive/games/friday/record.json", cwd=club.folder).returncode == 0
    assert running(club) == ["other"] and "A bot has taken over Ann" in club["Joann"].last
    ann.unread()
    master(club, "game friday\nadjust Cy cash +100")
    assert ann.unread() == [] and "made an adjustment" in bob.last
