"""Players find games through the waiting list, and end them by consent."""

import pytest

from tests.club.helpers import master, running


def waiting(club, *names):
    for name in names:
        master(club, "join waiting list for acquire", name)
    return [club[name] for name in names]


def test_enough_people_who_wait_are_offered_a_table_and_so_is_a_latecomer(club):
    ann, bob = waiting(club, "Ann", "Bob")
    assert "Invitation" not in ann.last.subject
    cy, di = waiting(club, "Cy", "Di")
    for person in (ann, bob, di):
        person.reply("yes")
    assert running(club) == []
    cy.reply("no")
    assert sorted(club.position("acquire-1").setup.players) == ["Ann", "Bob", "Di"]
    assert master(club, "members").text.count("on the waiting list") == 1


@pytest.mark.parametrize("willing", [1, 2])
def test_an_offered_table_does_not_wait_for_ever(club, willing):
    people = waiting(club, "Ann", "Bob", "Cy")
    for person in people[:willing]:
        person.reply("yes")
    club.wait(days=2)
    assert len(running(club)) == willing - 1
    assert ("back on the waiting list" in people[0].last) == (willing == 1)
