"""Nothing of an erased person is left, and nothing brings them back."""

import json
from unittest.mock import patch

import pytest
from sqlmodel import select

from adjudicator.club.traces import text_of
from adjudicator.store import database
from adjudicator.store.tables import OutboundRow, PendingRow, PersonRow, Row
from tests.club.helpers import finish, master
from tests.rig.club import shell


def everything(club):
    with club.judge.database.reading() as session:
        rows = (session.connection().execute(one.select()) for one in Row.metadata.sorted_tables)
        values = [value for table in rows for row in table for value in row]
    return "\n".join(text_of(one) if isinstance(one, bytes) else str(one) for one in values)


def erase(club, who):
    return shell("person", "erase", who, "--yes", cwd=club.folder)


def test_no_copy_of_an_export_is_stored(club, table):
    assert "my-data.json" in table[0].reply("export my data").files
    with club.judge.database.reading() as session:
        assert not any(b"my-data.json" in raw for raw in session.exec(select(OutboundRow.raw)))


def test_present_and_former_names_go_from_others_mails_and_from_reasons(club, table):
    ann, bob, cy = table
    bob.reply("set name Zebedee"), cy.reply("set name Quentin Two")
    master(club, "game friday\nadjust Ann cash +100 because Zebedee misled her")
    finish(club)
    assert "Zebedee" in ann.write("ratings")
    bob.reply("set name Quentin")
    assert "Quentin" in master(club, "members")
    erase(club, bob.address)
    left = everything(club)
    assert "Zebedee" not in left and "bob@" not in left
    assert "Quentin Two" in left and "Quentin" not in left.replace("Quentin Two", "")


def test_what_the_reader_has_learnt_and_absences_are_exported_and_erased(club, table):
    ann = table[0]
    ann.reply("away from 1 April until 3 April")
    (
        ann.reply("play 7C\nbuy none\n\nAnn\nQuidquid latine dictum sit altum videtur"),
        ann.reply("yes"),
    )
    ann.reply("set chat ignore")
    data = json.loads(ann.reply("export my data").files["my-data.json"])
    assert data["chat"] == "ignore" and data["signatures"] and len(data["absences"]) == 1
    assert data["questions"][0]["shown"] and data["questions"][0]["learnable"]
    erase(club, "Ann")
    assert not any(digest in everything(club) for digest in data["signatures"])
    with club.judge.database.reading() as session:
        assert not any(one.shown or one.learnable for one in session.exec(select(PendingRow)))
        assert session.get_one(PersonRow, 1).chat == "ask"


def test_beside_a_long_reader_the_shell_fails_and_the_worker_finishes(club, table):
    store = club.judge.database
    with store.reading() as session, patch.object(database, "READER_SECONDS", 1):
        session.exec(select(PersonRow)).all()
        failed = erase(club, "Bob")
    assert failed.returncode == 1 and "An erasure is not finished" in failed.stderr
    club.run()
    for file in club.folder.glob("judge.db*"):
        assert b"bob@example.org" not in file.read_bytes()
    with store.reading() as session:
        assert session.get_one(PersonRow, 2).erase_at is None


def test_postgresql_keeps_no_sample_of_an_address(postgres, tmp_path):
    store = database.Database(postgres.new_database())
    with store.engine.begin() as connection:
        add = "INSERT INTO alias (address, owner) VALUES ('bob@example.org', 'bob@example.org')"
        for statement in (add, add, "ANALYZE", "DELETE FROM alias"):
            connection.exec_driver_sql(statement)
    store.compact()
    with store.engine.begin() as connection:
        assert "bob@" not in str(connection.exec_driver_sql("SELECT s::text FROM pg_stats s").all())
    store.close()


@pytest.mark.parametrize("by_mail", [False, True])
def test_a_restore_repeats_a_later_erasure(club, table, by_mail):
    bob = table[1]
    shell("backup", "old.db", cwd=club.folder)
    bob.send(later := bob.draft("status"))
    if by_mail:
        bob.reply("erase my data"), bob.reply("yes"), club.run()
    else:
        erase(club, "Bob")
    bob.unread()
    assert shell("restore", "old.db", cwd=club.folder).returncode == 0
    bob.send(later)  # as when the mailbox is read again
    table[0].reply("play 7C\nbuy none")
    assert bob.unread() == [] and "bob@" not in everything(club)
    assert club.position().awaited == [2]


def test_mail_that_is_read_again_after_a_restore_brings_no_press_back(club, table):
    _, bob, cy = table
    shell("backup", "old.db", cwd=club.folder)
    bob.reply("press to Cy\nour secret plot\nendpress")
    cy.send(quoting := cy.draft("status"))
    assert b"our secret plot" in quoting.as_bytes()
    erase(club, "Bob")
    shell("restore", "old.db", cwd=club.folder)
    cy.send(quoting)
    assert "our secret plot" not in everything(club)
    assert not any(b"secret plot" in file.read_bytes() for file in club.folder.glob("judge.db*"))


def test_a_restore_leaves_someone_who_has_come_back_since(club, table):
    erase(club, "Bob")
    master(club, "join waiting list", "Bob")
    shell("backup", "new.db", cwd=club.folder), shell("restore", "new.db", cwd=club.folder)
    assert "bob@example.org" in master(club, "members")
