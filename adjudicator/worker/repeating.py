"""Runs one of the worker's jobs again and again, whatever errors it meets."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from sqlalchemy.exc import OperationalError

from adjudicator.judge.service import describe_error
from adjudicator.mail.transport.base import TransportError

log = logging.getLogger(__name__)


async def repeat(
    job: Callable[[], Awaitable[object]],
    event: asyncio.Event,
    wait: Callable[[asyncio.Event], Awaitable[object]] = asyncio.Event.wait,
    *,
    longest_pause: float,
) -> None:
    """Run the job now, and again whenever the event is set. After an error, pause ever longer."""
    failures, cause = 0, ""
    while True:
        heed_cancellation()
        event.clear()
        try:
            await job()
            if failures:
                log.info("Over now: %s.", cause)
            heed_cancellation()
            await wait(event)
            failures = 0  # only now, since waiting can fail too
        except (TransportError, OperationalError, OSError) as error:
            pause = min(2**failures, longest_pause)
            failures = min(failures + 1, 10)
            cause = str(error.orig if isinstance(error, OperationalError) else error)
            log.warning("%s. Trying again in %g s.", cause, pause)
            await asyncio.sleep(pause)
        except Exception:
            log.error("A job failed, and will be tried again:\n%s", describe_error())
            await asyncio.sleep(longest_pause)


def heed_cancellation() -> None:
    """Stop if the task has been told to. Python 3.11's `wait_for` can swallow a cancellation."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError
