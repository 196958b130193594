"""The review of a record, and its form as JSON."""

from collections.abc import Generator

from adjudicator.engine.game import Json, Refusal
from adjudicator.engine.search.review import Review, review
from adjudicator.record.format import Record
from adjudicator.record.position import NO_MOVES, every_position, replay


def reviewing(record: Record, seed: str = "review") -> Generator[float, None, Review]:
    """Yield the part of the work that is done, and return the review of a game that is over."""
    if not (end := replay(record)).over:
        raise Refusal("The game is not over, and a review would help those who still play it.")
    log = [
        (
            step.seat,
            () if step.order.startswith(NO_MOVES) else end.game.read_step(step.order),
        )
        for step in end.steps
    ]
    return review(end.game, [one.state for one in every_position(record)], log, seed)


def for_programs(made: Review, names: tuple[str, ...]) -> Json:
    """Return what `review --json` prints."""
    chances = [
        {
            "step": one.step,
            "turn": one.turn,
            "chances": {name: round(x, 4) for name, x in zip(names, one.chances, strict=True)},
        }
        for one in made.moments
    ]
    summary: Json = {"chances": chances}
    for key, verdicts, other, gap in (
        ("mistakes", made.mistakes, "better", "loss"),
        ("best", made.best, "worse", "gain"),
    ):
        summary[key] = [
            {
                "step": one.step,
                "turn": one.turn,
                "player": names[one.seat],
                "order": one.order,
                other: one.other,
                "chance": round(one.chance, 4),
                gap: round(abs(one.loss), 4),
                "error": round(one.error, 4),
            }
            for one in verdicts
        ]
    summary["accounts"] = {
        name: {key: round(value, 4) for key, value in vars(account).items()}
        for name, account in zip(names, made.accounts, strict=True)
    }
    return summary
