"""The archive makes nothing again that would come out the same."""

import shutil
from unittest.mock import patch

import pytest
from jinja2 import Template

from adjudicator.archive.update import Archive
from adjudicator.reports.render import Renderer
from tests.archive.test_archive import assert_a_rebuild_gives_the_same, kept
from tests.rig.club import shell

pytestmark = [pytest.mark.archive, pytest.mark.slow]


def test_the_command_makes_pages_again_only_after_a_change_of_templates(club, table, monkeypatch):
    made, render = [], Template.render
    monkeypatch.setattr(
        Template, "render", lambda self, *a, **k: made.append(self.name) or render(self, *a, **k)
    )
    assert "0 files changed" in shell("archive", cwd=club.folder).stdout
    assert not {"archive/game.html.j2", "archive/frame.j2", "archive/turn.j2"} & {*made}
    (own := club.folder / "own/archive").mkdir(parents=True)
    (own / "position.j2").write_text('{{ page.p("Our own position") }}')
    monkeypatch.setenv("ADJUDICATOR_TEMPLATES", str(own.parent))
    shell("archive", cwd=club.folder)
    for page in ("index.html", "turn-1.html", "turn-1.txt"):
        assert "Our own position" in kept(club)[f"games/friday/{page}"]


def test_a_new_process_draws_only_the_new_steps_of_a_replay(club, table):
    steps = len(club.log())
    club.judge.receive(table[0].draft("play 7C\nbuy none").as_bytes())
    club.judge.judge_next()
    renderer = Renderer()
    with patch.object(renderer, "page", wraps=renderer.page) as page:
        Archive(club.folder / "archive", club.judge.database, renderer).update()
    frames = [call for call in page.call_args_list if call.args[0] == "archive/frame.j2"]
    assert len(frames) == len(club.log()) - steps == 2
    assert_a_rebuild_gives_the_same(club)


def test_two_processes_make_the_same_archive_as_one(club, table, monkeypatch):
    club.begin("two-chains", name="monday")
    before = kept(club)
    shutil.rmtree(club.folder / "archive")
    monkeypatch.setattr("adjudicator.cli.archive.GAMES_OF_A_PROCESS", 1)
    monkeypatch.setattr("adjudicator.parallel.cores", lambda: 2)
    assert "has 2 games" in shell("archive", cwd=club.folder).stdout
    assert kept(club) == before
