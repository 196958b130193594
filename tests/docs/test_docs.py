"""Runs the examples of the README and docs/, and holds their tables against the code."""

import json
import logging
import re
import shlex

import pytest

from adjudicator.record.seal import sealed
from tests.docs.tables import PAGES, shell_commands, stale_pages
from tests.games.playing import GAMES, bot_record
from tests.outside import ROOT
from tests.rig.club import shell

DEPLOYING = (ROOT / "docs/deploying.md").read_text()
EXAMPLES = sorted(
    {
        (indented or inline).partition("#")[0].strip()
        for page in PAGES
        for indented, inline in re.findall(
            r"(?m)^    adjudicator (.+)|`adjudicator ([^`]+)`", page.read_text()
        )
    }
)


COMMANDS = dict(shell_commands())


def flags(command):
    return {flag for parameter in command.params for flag in parameter.opts if flag[:2] == "--"}


def test_every_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            file = page.parent / (target or page.name)
            assert file.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.+)", file.read_text())
                slugs = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
                assert anchor in slugs, f"{page.name}: {target}#{anchor}"


def test_every_page_that_the_code_names_exists():
    folders = ("adjudicator/**/*.py", "benchmarks/*.py", "templates/**/*.*", "deploy/*")
    for file in (file for pattern in folders for file in ROOT.glob(pattern)):
        for page in re.findall(r"\b(?:docs|orders)/[\w-]+\.md", file.read_text()):
            assert (ROOT / page).exists(), f"{file.name}: {page}"


@pytest.mark.parametrize("game", ["acquire", "1630"])
def test_a_games_page_names_all_its_options(game):
    named = re.findall(r"`(\w+)[`=]", (ROOT / f"orders/{game}.md").read_text())
    assert set(GAMES[game].info.options.names()) <= set(named)


def test_a_designer_is_told_of_every_template_and_macro_that_has_a_stand_in():
    folder = ROOT / "templates/any-game"
    macros = re.findall(r"macro (\w+)", (folder / "words.j2").read_text())
    named = re.findall(r"`([\w.]+)`", (ROOT / "docs/adding-a-game.md").read_text())
    assert {*macros, *(file.name for file in folder.iterdir())} <= set(named)


def test_the_tables_of_commands_and_settings_are_fresh():
    stale = [page.name for page in stale_pages()]
    assert not stale, f"Run 'python -m tests.docs.tables', which rewrites the tables in {stale}."


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_names_a_command_and_its_flags(example):
    example = example.removeprefix("--config FILE COMMAND") or "run"
    name = next(name for name in COMMANDS if f"{example} ".startswith(f"{name} "))
    assert set(re.findall(r"--[\w-]+", example)) <= flags(COMMANDS[name])


@pytest.mark.parametrize("example", [one for one in EXAMPLES if one.startswith("playtest ")])
@pytest.mark.slow
def test_a_playtest_runs_with_fewer_games(example, club):
    if is_of_people := "--club" in example:
        record = bot_record("acquire", 3, "docs")
        players = club.begin(json.loads(record.dumps()), steps=len(record.log) - 1)
        players[record.players.index(record.log[-1].player)].reply(record.log[-1].order)
    done = shell(*shlex.split(re.sub(r"--games \d+", "--games 2", example)), cwd=club.folder)
    assert done.returncode == 0, done.stderr
    assert ("people" if is_of_people else "simulations") in done.stdout


def test_the_masters_and_the_checkers_examples_run(club):
    record = sealed(bot_record("acquire", 3, "docs"))
    (club.folder / "friday.json").write_text(record.dumps())
    club.begin(json.loads(record.dumps()), steps=50)
    examples = [one for one in EXAMPLES if one.startswith(("master ", "verify "))]
    assert len(examples) == 3
    for example in examples:
        example = example.replace("HASH", record.seed_hash).replace("DIGEST", record.digest)
        done = shell(*shlex.split(example), cwd=club.folder)
        assert done.returncode == 0, done.stderr
    assert len(club.log()) == 40


def test_the_sample_record_replays(tmp_path):
    text = re.search(r"(?s)```json\n(.*?)```", (ROOT / "docs/records.md").read_text())[1]
    (tmp_path / "sample.json").write_text(text)
    assert json.loads(shell("replay", "sample.json", "--json", cwd=tmp_path).stdout)["steps"] == 1


def test_the_log_reads_as_its_sample(club, table, caplog):
    with caplog.at_level(logging.INFO, "adjudicator"):
        table[0].reply("play 7C\nbuy none")
    samples = re.findall(r"(?m)^    ((?:Mail|Sent) .*)", DEPLOYING)
    assert [re.sub(r"\d+", "N", line) for line in caplog.messages[:3]] == [
        re.sub(r"\d+", "N", line) for line in samples
    ]
