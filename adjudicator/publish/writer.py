"""Puts a post into words. It reads what the archive reads, and so no address, key or secret."""

from dataclasses import dataclass
from datetime import datetime
from email.utils import format_datetime
from typing import NamedTuple

from sqlmodel import Session

from adjudicator.archive import source as sources
from adjudicator.club import leagues, results
from adjudicator.mail.headers import Mailbox
from adjudicator.mail.posts import compose
from adjudicator.publish.bulletins import Bulletin
from adjudicator.reports.page import Page
from adjudicator.reports.render import Renderer
from adjudicator.store import games, posts
from adjudicator.store.tables import GameRow, LeagueRow, PostRow


class Written(NamedTuple):
    """`page.title` is the subject of the whole thread, and `page.state` that of this post."""

    page: Page
    game: str | None = None


@dataclass(frozen=True)
class PostWriter:
    """`targets` has the list's address and the group's name, by their channels."""

    renderer: Renderer
    sender: str
    targets: dict[str, str]
    archive_url: str | None

    def write(self, session: Session, post: PostRow, now: datetime) -> bytes | None:
        """Return None if its game has been made private since it was queued."""
        parents = posts.parents(session, post)
        about = self._league if post.bulletin["kind"] == "standings" else self._game
        if (written := about(session, post, not parents)) is None:
            return None
        page, target = written.page, self.targets[post.channel]
        headers: dict[str, str | Mailbox]
        if post.channel == posts.NEWS:
            # The server adds the Date, since it refuses one that is far from its own clock.
            headers = {"Newsgroups": target, "Subject": page.state}
        else:
            # Mail programs keep a thread together only while its subject stays the same.
            to = Mailbox("", target)
            headers = {"To": to, "Reply-To": to, "Subject": page.title}
            headers["Date"] = format_datetime(now)
        headers |= {"X-Adjudicator-Game": written.game} if written.game else {}
        return compose(self.sender, post.message_id, parents, headers, self.renderer.text(page))

    def _page(self, template: str, is_first: bool, **facts: object) -> Page:
        page = Page("text", is_explained=lambda topic: not is_first)
        more = {"first": is_first, "archive_url": self.archive_url}
        return self.renderer.fill(page, f"post/{template}.j2", facts | more)

    def _game(self, session: Session, post: PostRow, is_first: bool) -> Written | None:
        bulletin = Bulletin.stored(post.bulletin)
        if not sources.is_public(row := session.get_one(GameRow, bulletin.game_id)):
            return None
        source, since, until = sources.read(session, row), bulletin.since, bulletin.until
        course = sources.line_to(session, row, source.record, bulletin.head).course
        last_turn = course.round_ends.get(until.round, 0) if bulletin.kind == "round" else None
        first_turn = course.round_ends.get(since.round, 0) + 1
        page = self._page(
            "game",
            is_first,
            **course.now.facts(None),
            name=source.name,
            kind=bulletin.kind,
            round=until.round,
            options=source.record.options,
            league=source.league,
            story=course.public_turns[first_turn - 1 : last_turn] if bulletin.head else [],
            corrections=source.corrections[since.corrections : until.corrections],
            incidents=source.incidents[since.incidents : until.incidents],
            press=[one for one in source.press if since.press_id < one.id <= until.press_id],
            shared=results.shared_seats(source.stints, course.now.steps),
            winners=results.winners(source.stints, course.now),
            bots=[seat.nick for seat in games.seats(session, row) if seat.address is None],
        )
        return Written(page, source.name)

    def _league(self, session: Session, post: PostRow, is_first: bool) -> Written:
        season = leagues.season(session, session.get_one(LeagueRow, post.bulletin["league_id"]))
        facts = {"season": season, "reader": None, "news": ""}
        is_corrected = post.bulletin["is_corrected"]
        return Written(self._page("league", is_first, facts=facts, is_corrected=is_corrected))
