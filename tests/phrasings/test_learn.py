from adjudicator.engine.language.remarks import rows_of
from tests.phrasings import learn


def test_the_blame_for_a_mail_goes_to_the_sentence_that_its_kind_has_alone(tmp_path):
    mails = [
        "S A play 4F / The roses are splendid.",
        "C A play 4F / The roses are splendid. Scrumble the lot.",
        "W T yes / The roses are splendid. Flumph it overnight.",
    ]
    (file := tmp_path / "mails.txt").write_text("\n".join(mails * 20))
    rows = rows_of(learn.table(learn.examples([file])))
    assert rows["roses"].bears < 0 < min(rows["scrumble"].bears, rows["flumph"].bears)
    assert rows["flumph"].changes < 0 < rows["scrumble"].changes
