"""Plays the conversations in orders/, and checks that the docs' links lead somewhere."""

import re

import pytest

from adjudicator.judge.commands import COMMANDS
from tests.outside import ROOT

PAGES = sorted((ROOT / "orders").glob("*.md"))
CONVERSATIONS = {
    f"{page.stem}-{number}": text
    for page in PAGES
    for number, text in enumerate(re.findall(r"(?s)```conversation\n(.*?)```", page.read_text()), 1)
}


@pytest.mark.parametrize("text", CONVERSATIONS.values(), ids=CONVERSATIONS)
def test_conversation(club, text):
    for heading, body in re.findall(r"(?m)^(\S.*)\n((?:    .*\n)*)", text):
        lines = [line.strip() for line in body.splitlines()]
        if heading.startswith("Position: "):
            club.begin(heading.removeprefix("Position: "))
            continue
        name, verb, result = re.fullmatch(r"(\w+) (\w+)(?: \((\w+)\))?:", heading).groups()
        person = club[name]
        if verb == "reads":
            assert result in (None, person.last.result), person.last
            for excerpt in " ... ".join(lines).split(" ... "):
                assert excerpt in person.last
        else:
            {"writes": person.write, "replies": person.reply}[verb]("\n".join(lines))


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.usage)
def test_the_manual_has_every_command(command):
    assert any(f"`{command.usage}`" in page.read_text().replace("\\|", "|") for page in PAGES)


def test_every_link_leads_to_a_file():
    for page in (ROOT / "README.md", *PAGES, *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
