"""Imitations of many mail programs, and public sample mails."""

import importlib
import json
import re

import pytest

from adjudicator.mail.parse.bounces import read_bounce
from adjudicator.mail.parse.incoming import read_mail
from adjudicator.store import mails
from tests.outside import outside

WITH_CHAT = {"greetings", "second_thoughts", "human_on_holiday", "cp1252_mislabelled"}
WITH_CHAT |= {"latin1"}  # its raw From header has no label, so the name under it is not known


@pytest.mark.parametrize("retyped", [False, True])
@pytest.mark.slow
def test_every_shape_has_its_expected_outcome(club, monkeypatch, retyped):
    monkeypatch.syspath_prepend(outside("mail"))
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    bounces = 0
    for number, shape in enumerate(importlib.import_module("shapes").SHAPES.values()):
        ann = club.begin("two-chains", name=f"g{number}")[0]
        orders = ["play 9F", "found Imperial", "buy 2 Imperial, 1 Tower"]
        if retyped:
            orders = re.findall(r"(?m)^    ((?:play|buy) .*)", ann.last.text)
        answer = ann.send(shape.build(orders, ann.last.message, ann.address))
        if shape.name in WITH_CHAT:
            ann.reply("yes")
        applied = club.log(f"g{number}")[8:]
        assert applied == (orders if shape.expect == "orders" else []), (shape.name, answer)
        bounces += shape.expect == "bounce"
        with club.judge.database.transaction() as session:
            assert len(mails.latest(session, 0, ann.address)) == bounces, shape.name
        if shape.expect in ("silent", "bounce"):
            assert ann.unread() == [], shape.name
        elif shape.expect == "explain":
            assert shape.cause in answer, shape.name


def test_public_samples_are_classed_rightly():
    folder = outside("mail/samples")
    for sample in json.loads((folder / "index.json").read_text())["samples"]:
        if sample["file"].endswith(".eml"):
            mail = read_mail((folder / sample["file"]).read_bytes())
            found = "human" if mail.robot is None else "bounce" if read_bounce(mail) else "robot"
            assert found == sample["class"], sample["file"]
