"""The page from which a demo's mails are read, as Chromium shows it."""

import pytest

from adjudicator.demo.client import new_mail
from adjudicator.demo.players import JUDGE
from adjudicator.demo.saved_mail import ARCHIVE, SavedMail, new_folder
from tests.browser import PHONE, browsing, fits

MARKUP = '<img src=x onerror="alert(1)"></script>{{7*7}}' + "x" * 60


def from_judge(saved, name, status):
    mail = new_mail(JUDGE, f"{name}@demo.test", "[demo] Acquire", f"Text for {name}.")
    mail["X-Adjudicator-Status"] = status
    mail.add_alternative(f"<p>Page for {name}.</p>", subtype="html")
    saved.keep(f"{name}@demo.test", mail.as_bytes())


def to_judge(saved, name, subject, text):
    mail = new_mail(f"{name}@demo.test", JUDGE, subject, text)
    mail.add_alternative("<script>alert(2)</script>", subtype="html")
    mail["X-Adjudicator-Waiting"] = "yes"
    saved.keep("judge+key-abcdefgh@demo.test", mail.as_bytes())


@pytest.fixture
def saved(tmp_path):
    saved = SavedMail(new_folder(tmp_path, "acquire"))
    from_judge(saved, "ann", "Your move, turn 1")
    to_judge(saved, "ann", "Re: [demo] Acquire", "play 7C\nbuy none\n\n> Text for ann.")
    from_judge(saved, "bob", "Your move, turn 2")
    to_judge(saved, "bob", MARKUP, MARKUP[:30])
    from_judge(saved, "ann", "Game over")
    return saved


def listed(page):
    return [" ".join(text.split()) for text in page.locator("li:visible").all_inner_texts()]


def shows(page, words):
    page.frame_locator("iframe").get_by_text(words).wait_for()


def test_a_players_html_is_not_saved_as_a_page(saved):
    pages = sorted(file.name[:4] for file in saved.folder.glob("mail/*.html"))
    assert pages == ["0001", "0003", "0005"]


def test_the_archive_is_linked_only_if_there_is_one(saved):
    assert ARCHIVE not in saved.write_index().read_text()


@pytest.mark.slow
def test_a_phone_gives_its_whole_width_to_the_list_and_then_to_a_mail(saved):
    with browsing() as page:
        page.goto(saved.write_index().as_uri())
        assert fits(page) and page.locator("li").first.bounding_box()["width"] == PHONE["width"]
        assert not page.is_visible("iframe")
        for leave in (page.go_back, lambda: page.click("#close")):
            page.click("text=Your move, turn 2")
            shows(page, "Page for bob.")
            assert page.locator("iframe").bounding_box()["width"] == PHONE["width"]
            assert listed(page) == []
            leave()
            page.locator("iframe").wait_for(state="hidden")
            assert len(listed(page)) == 5


@pytest.mark.slow
def test_a_desktop_lists_mails_by_status_and_by_player_and_leads_to_the_archive(saved):
    (saved.folder / ARCHIVE).parent.mkdir(parents=True)
    (saved.folder / ARCHIVE).write_text("<h1>Won by Ann</h1>")
    with browsing() as page:
        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(saved.write_index().as_uri())
        shows(page, "Page for ann.")
        assert page.locator("option").all_inner_texts() == ["everyone", "ann", "bob"]
        assert listed(page)[3] == f"{MARKUP} 4. bob to judge: {MARKUP[:30]}"
        page.select_option("#player", "ann")
        assert listed(page) == [
            "Your move, turn 1 1. judge to ann text",
            "Re: [demo] Acquire 2. ann to judge: play 7C; buy none",
            "Game over 5. judge to ann text",
        ]
        page.click("#next")
        shows(page, "play 7C")
        page.click("#next")
        shows(page, "Page for ann.")
        assert "Game over" in page.inner_text("[aria-current]") and page.is_disabled("#next")
        page.select_option("#player", "bob")
        page.click("li:visible >> text=text")
        shows(page, "Text for bob.")
        page.click("#archive")
        page.get_by_text("Won by Ann").wait_for()
