"""The files of a Maildir that the judge has dealt with."""

from collections.abc import Collection

from sqlalchemy import insert
from sqlmodel import Session, select

from adjudicator.store.database import Database
from adjudicator.store.tables import FileRow


def known(session: Session) -> set[str]:
    return set(session.connection().scalars(select(FileRow.name)))


def note(session: Session, names: Collection[str]) -> None:
    if names:
        session.connection().execute(insert(FileRow), [{"name": name} for name in names])


class StoredNames:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self) -> set[str]:
        with self._database.reading() as session:
            return known(session)

    def add(self, names: Collection[str]) -> None:
        with self._database.transaction() as session:
            note(session, names)
