"""`adjudicator health`."""

import json
from datetime import datetime

import typer

from adjudicator.cli.shared import AsJson, cause_of
from adjudicator.engine.game import Refusal

SLACK = 180  # seconds that a poll may be late


def health(context: typer.Context, as_json: AsJson = False) -> None:
    """For monitors: the last poll and the queues. Fails if anything is amiss."""
    from adjudicator.settings import settings_file
    from adjudicator.store import posts, upkeep
    from adjudicator.store.tables import InboundRow, OutboundRow
    from adjudicator.worker.health import problems

    try:
        judge = (loaded := settings_file.load(context.obj)).judge()
        with judge.database.reading() as session:
            polled, amiss = upkeep.last_poll(session), list(problems(session, judge.clock()))
            channels = [name for name in (posts.LIST, posts.NEWS) if getattr(loaded.publish, name)]
            stuck = posts.stuck(session, channels)
            inbound, outbound = (upkeep.queue(session, one) for one in (InboundRow, OutboundRow))
    except Exception as error:
        if as_json and (cause := cause_of(error)):
            print(json.dumps({"healthy": False, "problems": [cause]}))
        raise

    def age(moment: datetime | None) -> int:
        return max(int((judge.clock() - moment).total_seconds()), 0) if moment else 0

    figures = {
        "last_poll_seconds": age(polled) if polled else None,
        "inbound_waiting": inbound.waiting,
        "inbound_oldest_seconds": age(inbound.oldest),
        "outbound_waiting": outbound.waiting,
        "outbound_oldest_seconds": age(outbound.oldest),
        "set_aside": inbound.failed,
        "undeliverable": outbound.failed + outbound.unwritten,
    }
    checks = {
        "no worker has ever polled": polled is None,
        f"the last poll was {age(polled)} s ago": age(polled) > 2 * loaded.poll_seconds + SLACK,
        "the last poll is dated in the future, so the clock has gone back and no worker has "
        "polled since": bool(polled and (polled - judge.clock()).total_seconds() > SLACK),
        **{problem.text: True for problem in amiss},
        f"public reports wait ({stuck[0].error if stuck else ''})": bool(stuck),
    }
    found = [problem for problem, is_so in checks.items() if is_so]
    if as_json:
        print(json.dumps({"healthy": not found, "problems": found, **figures}))
    else:
        for name, figure in figures.items():
            print(f"{name.replace('_', ' '):<25}{'never' if figure is None else figure}")
    if found:
        raise Refusal(f"Not healthy: {'; '.join(found)}.")
