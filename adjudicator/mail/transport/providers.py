"""What `adjudicator init` knows of the common mail providers. None was tried on a live account."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Provider:
    """`mails_a_day` stays under the provider's own limit, where that is known."""

    name: str
    domains: tuple[str, ...]
    imap: str
    smtp: str
    advice: str
    smtp_security: str = "tls"
    plus_address: bool = True
    mails_a_day: int | None = None
    needs_oauth: bool = False


PROVIDERS = (
    Provider(
        "Gmail",
        ("gmail.com", "googlemail.com"),
        "imap.gmail.com",
        "smtp.gmail.com",
        "Gmail does not take the account's own password. Turn on 2-Step Verification, then make an "
        "app password at https://myaccount.google.com/apppasswords and give that here.",
        mails_a_day=450,
    ),
    Provider(
        "Outlook.com",
        ("outlook.com", "hotmail.com", "hotmail.co.uk", "live.com", "live.co.uk", "msn.com"),
        "outlook.office365.com",
        "smtp-mail.outlook.com",
        "Microsoft takes no password over IMAP, not even an app password. Register an application "
        "at https://entra.microsoft.com for accounts in any organizational directory and personal "
        "Microsoft accounts (one for personal accounts only is refused at the login), with the "
        "redirect http://localhost under 'Mobile and desktop applications', and give its client "
        "id. 'adjudicator login' then signs in. Any other provider is quicker to set up.",
        smtp_security="starttls",
        mails_a_day=250,
        needs_oauth=True,
    ),
    Provider(
        "Fastmail",
        ("fastmail.com", "fastmail.fm"),
        "imap.fastmail.com",
        "smtp.fastmail.com",
        "Fastmail needs an app password with access to IMAP and SMTP. Make one in its settings, "
        "under Privacy & Security.",
    ),
    Provider(
        "iCloud",
        ("icloud.com", "me.com", "mac.com"),
        "imap.mail.me.com",
        "smtp.mail.me.com",
        "iCloud needs an app-specific password. Make one in your Apple Account, under Sign-In and "
        "Security.",
        smtp_security="starttls",
        mails_a_day=900,
    ),
    Provider(
        "Yahoo",
        ("yahoo.com", "ymail.com", *(f"yahoo.{end}" for end in ("co.uk", "ca", "de", "fr"))),
        "imap.mail.yahoo.com",
        "smtp.mail.yahoo.com",
        "Yahoo needs an app password. Make one on the account's security page.",
        plus_address=False,
        mails_a_day=450,
    ),
)


def provider_of(name: str) -> Provider | None:
    """Find a provider by an address's domain, or by the host of its IMAP server."""
    return next((one for one in PROVIDERS if name.lower() in (*one.domains, one.imap)), None)
