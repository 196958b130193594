"""The files of examples agree with the commands and with the templates that answer."""

from adjudicator.admin import example_trial
from adjudicator.engine.registry import all_games
from adjudicator.judge.asking import filling
from adjudicator.judge.asking.examples import DO, read_book
from adjudicator.judge.commands import COMMANDS
from adjudicator.reports.render import BUILT_IN, Renderer

FEWEST = 4
OF_THE_MAIL = {"game", "confirm", "signoff"}
"""These mean nothing inside a sentence."""


def intents(*games):
    return read_book([BUILT_IN], games).intents.values()


def test_every_command_has_examples():
    """Add a `do:` heading with the command's usage to a file in templates/examples/."""
    requests = [one for one in intents(*all_games()) if one.kind == DO]
    assert [one.name for one in requests if len(one.examples) < FEWEST] == []
    forms = [form for one in requests for form in one.name.split(" | ")]
    assert [form for form in forms if not filling.command_of(form)] == []
    have = {filling.command_of(form) for form in forms}
    spellings = {
        " ".join(one.usage.split()[:1]) for one in have if one.corrects or one.word == "replace"
    }
    lacking = [
        one for one in COMMANDS if one not in have and one.word not in OF_THE_MAIL | spellings
    ]
    assert [one.usage for one in lacking] == []


def test_a_faulty_heading_is_named(tmp_path):
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/a.txt").write_text(
        "do: dance\nwaltz\nask: dinner\nfood?\ndo: pause\nhalt"
    )
    (tmp_path / "examples/b.txt").write_text("pause the game")
    faults = [one.split(".txt")[1] for one in example_trial.faults(tmp_path, Renderer())]
    assert faults == [
        ": 'dance' is not a command",
        ": no macro in mail/answers.j2 answers 'dinner'",
        " has no heading, such as 'do: pause'",
    ]
