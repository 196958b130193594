"""Every recipe runs on the code's one set of defaults."""

import re

from adjudicator.settings import settings_file
from tests.outside import ROOT
from tests.rig.club import shell


def has_own_defaults(file):
    return settings_file.load(file).defaults.model_dump(exclude_none=True)


def test_init_writes_no_defaults_of_its_own(tmp_path):
    done = shell("init", cwd=tmp_path, stdin="judge@gmail.com\nsecret\n\n")
    assert done.returncode == 0 and not has_own_defaults(tmp_path / "adjudicator.toml")


def test_no_recipe_sets_any(tmp_path, monkeypatch):
    docs = (ROOT / "docs/deploying.md").read_text()
    for name, value in re.findall(r"(?m)^    (ADJUDICATOR_\w+)='?(.*?)'?$", docs):
        monkeypatch.setenv(name, value)
    assert not has_own_defaults(tmp_path / "absent.toml")
    recipes = [file.read_text() for file in (ROOT / "deploy").iterdir()]
    assert not any(re.search(r"DEFAULTS__|\[defaults\]", text) for text in [docs, *recipes])
