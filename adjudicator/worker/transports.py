"""Opens the ways in and out for mail that the settings name."""

from adjudicator.engine.game import Refusal
from adjudicator.mail.transport.base import Inbox, Outbox, Tokens
from adjudicator.mail.transport.imap import ImapInbox
from adjudicator.mail.transport.maildir import MaildirInbox, MaildirOutbox
from adjudicator.mail.transport.oauth import OAuthTokens
from adjudicator.mail.transport.smtp import SmtpOutbox
from adjudicator.settings.settings_file import Settings
from adjudicator.store.database import Database
from adjudicator.store.maildir_files import StoredNames


def tokens(settings: Settings, database: Database) -> Tokens | None:
    if (oauth := settings.oauth) is None:
        return None
    return OAuthTokens(oauth.client, oauth.stored_token(database, settings.address))


def inbox(settings: Settings, database: Database, tokens: Tokens | None) -> Inbox | None:
    if server := settings.server("imap", tokens):
        return ImapInbox(server)
    folder = settings.maildir.inbox
    return MaildirInbox(folder, StoredNames(database)) if folder else None


def outbox(settings: Settings, tokens: Tokens | None) -> Outbox:
    if server := settings.server("smtp", tokens):
        return SmtpOutbox(server)
    if settings.maildir.outbox:
        return MaildirOutbox(settings.maildir.outbox)
    raise Refusal("The settings give no way to send mail. Add [smtp], or a [maildir] outbox.")
