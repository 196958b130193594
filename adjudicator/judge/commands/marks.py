"""What players thought of a finished game, for the club's playtest reports."""

from adjudicator.club import results
from adjudicator.engine.game import Refusal
from adjudicator.judge import admission
from adjudicator.judge.commands.press import spoken
from adjudicator.judge.commands.registry import Call, table_command
from adjudicator.store.tables import Stage, StintRow

MARKS = range(1, 11)
WHAT_MARKS_ARE = f"A mark is a whole number from {MARKS[0]} to {MARKS[-1]}, as in 'mark 7'."
LONGEST_COMMENT = 1000


def _own_stint(call: Call) -> StintRow:
    table, seat = call.seated()
    if table.row.stage != Stage.OVER:
        raise Refusal("I take marks and comments only on a game that has been played to its end.")
    rows = results.stints(call.tx.session, table.row.id)
    return [one for one in rows if one.seat == seat.number][-1]


@table_command("mark N", "mark [:] <number> [/ 10|out of 10]", "mark 7")
def mark(call: Call, given: int) -> None:
    """Marks a finished game from 1 to 10, for the club's playtest reports."""
    stint = _own_stint(call)
    if given not in MARKS:
        raise Refusal(WHAT_MARKS_ARE)
    stint.mark = given
    call.say(f"Thank you. I have noted your mark of {given} out of {MARKS[-1]}.")


@table_command(
    "comment: TEXT",
    "comment|comments : <rest>",
    "comment: The powers kept me in the game.",
    verbatim=True,
)
def comment(call: Call, text: str) -> None:
    """Adds a comment to your mark, which may be published without your name."""
    stint, said = _own_stint(call), " ".join(" ".join(spoken(text)).split())
    if said.strip(".").lower() == "clear":
        stint.comment = None
        return call.say("Your comment is cleared.")
    admission.check_not_muted(call.tx, call.sender.address)
    if len(said) > LONGEST_COMMENT:
        raise Refusal(
            f"That has {len(said):,} characters; a comment has up to {LONGEST_COMMENT:,}."
        )
    stint.comment = said
    return call.say(
        "I have kept your comment, which may be published without your name. A new one replaces "
        "it, and 'comment: clear' takes it back."
    )
