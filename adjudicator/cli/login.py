"""`adjudicator login`."""

from typing import Annotated

import typer

from adjudicator.cli.shared import command_line
from adjudicator.engine.game import Refusal


def login(
    context: typer.Context,
    browser: Annotated[bool, typer.Option(help="Open the provider's page here.")] = True,
) -> None:
    """Let the judge into its mailbox by OAuth, as Microsoft needs and Google allows."""
    from adjudicator.admin.login import sign_in
    from adjudicator.settings import settings_file

    loaded = settings_file.load(context.obj)
    if loaded.oauth is None:
        raise Refusal("The settings have no [oauth]. It needs a provider and a client_id.")
    kept = loaded.oauth.stored_token(loaded.judge().database, loaded.address)
    account = (loaded.imap and loaded.imap.username) or loaded.address
    kept.save(sign_in(loaded.oauth.client, account, browser))
    print(f"\nThe token is in the database. Try it with '{command_line(context, 'check')}'.")
    for name, section in (("imap", loaded.imap), ("smtp", loaded.smtp)):
        if section and section.password:
            print(f"[{name}] has a password, which is used in its place. Take that out.")
