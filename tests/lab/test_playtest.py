"""The lab as its user meets it."""

import csv
import io
import json
import os

import pytest
from selectolax.lexbor import LexborHTMLParser

from adjudicator.engine.game import Refusal
from adjudicator.engine.study import Arm
from adjudicator.lab import experiment, measures, play, report
from tests.games.playing import GAMES
from tests.rig.club import real_shell, shell

COMPARED = ("playtest", "acquire", "--players", 3, "--games", 12, "--compare", "rules=classic")


def run(arms, games=6, options=None, seed="s"):
    game = GAMES["acquire"]
    question = experiment.comparison(game, arms, [3])
    plan = experiment.Experiment(game, [question], options or {}, games, seed)
    return plan, plan.run()


def figures(plan, answers):
    return json.loads(report.as_json(plan, answers))["figures"]


@pytest.mark.slow
def test_a_seed_gives_the_same_figures_on_any_number_of_cores(tmp_path):
    def output(seed, jobs):
        env = os.environ | {"PYTHONHASHSEED": str(jobs)}
        done = real_shell(
            *COMPARED, "--seed", seed, "--jobs", jobs, "--json", cwd=tmp_path, env=env
        )
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)["figures"]

    assert output(7, 1) == output(7, 3) != output(8, 1)


def test_the_table_the_csv_and_the_page_give_the_same_figures():
    plan, answers = run([Arm("variant", {}), Arm("classic", {"rules": "classic"})], seed="<b>")
    rows = list(csv.DictReader(io.StringIO(report.as_csv(answers))))
    assert [float(row["value"]) for row in rows] == [f["value"] for f in figures(plan, answers)]
    page, text = LexborHTMLParser(report.as_html(plan, answers)), report.as_text(plan, answers)
    assert len(page.css("circle")) == len(rows)
    assert len(page.css("line.range")) == sum(bool(row["low"]) for row in rows)
    assert all(0 <= float(dot.attrs["cx"][:-1]) <= 100 for dot in page.css("circle"))
    row = next(r for r in rows if (r["measure"], r["set"]) == ("decisions", "classic"))
    for shown in (text, page.text()):
        assert f"{float(row['low']):.1f} to {float(row['high']):.1f}" in shown
        assert "not playtests by people" in shown
        assert "<b>" in shown


def test_rule_sets_meet_the_same_deals():
    idle = Arm("idle", {"power_play_tiles": "3"})  # it means nothing without the powers
    found = figures(*run([Arm("classic", {}), idle], options={"rules": "classic"}))
    assert {f["change"] for f in found if f["set"] == "idle"} == {0, None}
    assert [f["value"] for f in found if f["measure"] == "other_winner"] == [0]


def test_the_bot_under_test_takes_each_seat_in_turn():
    found = figures(*run([Arm("", {}, against="default")]))
    assert [f["value"] for f in found if f["measure"] == "wins"] == [100]
    assert [round(f["value"]) for f in found if f["measure"] == "seat_wins"] == [33, 33, 33]


@pytest.mark.parametrize("name", [n for n in GAMES if measures.study_of(GAMES[n]).questions])
def test_every_question_of_a_study_gets_figures_for_known_measures(name):
    game = GAMES[name]
    questions = [q._replace(depth=1) for q in experiment.open_questions(game, [4])]
    plan = experiment.Experiment(game, questions, {}, 1, "s")
    assert len(plan.tables()) < sum(len(question.arms) for question in questions)
    answers = plan.run()
    assert all(answer.findings for answer in answers)
    assert all(question.title in report.as_text(plan, answers) for question in questions)
    played = play.play(next(iter(plan.tables())), "s", 0)
    counted = {key.partition("/")[0] for key in measures.observe(game, played)}
    assert counted <= set(measures.measures_of(game))


def test_a_game_that_does_not_end_is_reported(monkeypatch):
    monkeypatch.setattr(play, "MOST_STEPS", 20)
    with pytest.raises(Refusal, match="Game 1 has not ended"):
        run([Arm("", {})])


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("chess", 1, "no game called 'chess'"),
        ("acquire --players 7", 1, "for 2 to 6 players, not 7"),
        ("acquire --compare power=false", 1, "Did you mean powers?"),
        ("acquire --option hand_size=40", 1, "the bag has 104"),
        ("acquire --against clever", 1, "no bot 'clever'"),
        ("acquire --study --players 9", 1, "no study for 9 players"),
        ("acquire --html nowhere/report.html", 1, "No such file"),
        ("acquire --seed \udcff", 2, "printable"),
        ("acquire --json --csv", 2, "not both"),
    ],
)
def test_bad_input_is_refused_before_any_game_is_played(tmp_path, words, status, cause):
    done = shell("playtest", *words.split(), "--games", 100_000, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (status, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
