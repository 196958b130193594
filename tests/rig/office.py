"""Players' side of the real mail servers."""

import imaplib
import json
import os
import smtplib
import ssl
import subprocess
import sys
import time
from email.utils import parseaddr
from signal import SIGHUP

from tests.rig import mailrig
from tests.rig.club import Mail


class RealOffice:
    patience = 60  # seconds before a mail that should have come counts as lost

    def __init__(self, root, folder):
        self.root, self.folder = root, folder
        self.start()
        self.facts = json.loads((root / "rig.json").read_text())
        self.judge, self.host = self.facts["judge"], self.facts["host"]
        self.tls = ssl.create_default_context(cafile=self.facts["ca_file"])
        self._mailboxes = {}

    def _control(self, verb):
        command = [sys.executable, mailrig.__file__, verb, str(self.root)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self._control("start")

    def stop(self):
        self._mailboxes = {}
        self._control("stop")

    close = stop

    def reconfigure(self, main, master):
        """Give Postfix more settings, where those of `main` replace the rig's own."""
        folder = self.root / "postfix"
        with (folder / "master.cf").open("a") as services:
            services.write(master)
        subprocess.run(["postconf", "-c", folder, "-e", *main], check=True)
        os.kill(
            json.loads((self.root / "rig.json").read_text())["processes"]["postfix"]["pid"], SIGHUP
        )
        self.until(lambda: "reload" in (self.root / "postfix.log").read_text())

    def drop_plus_addressing(self):
        """Dovecot then takes judge+tag@ for an account of its own."""
        conf = self.root / "dovecot.conf"
        conf.write_text(
            conf.read_text().replace("recipient_delimiter = +", "recipient_delimiter =")
        )
        subprocess.run(["doveadm", "-c", conf, "reload"], check=True)

    def write_settings(self, security="tls", top="", **changes):
        """`changes` go into both [imap] and [smtp]; None leaves a key out."""
        ports = {"imap": "imaps_port", "smtp": "smtps_port"}
        if security != "tls":
            ports = {"imap": "imap_port", "smtp": "submission_port"}
        text = f'address = "{self.judge}"\n{top}\n'
        for section, port in ports.items():
            keys = {name: self.facts[name] for name in ("host", "password", "ca_file")}
            keys |= {"port": self.facts[port], "security": security} | changes
            text += f"[{section}]\n"
            text += "".join(f"{k} = {json.dumps(v)}\n" for k, v in keys.items() if v is not None)
        (path := self.folder / "adjudicator.toml").write_text(text)
        return path

    def send(self, mail):
        sender, recipient = (parseaddr(str(mail[name]))[1] for name in ("From", "To"))
        with smtplib.SMTP_SSL(self.host, self.facts["smtps_port"], context=self.tls) as smtp:
            smtp.login(sender, self.facts["password"])
            smtp.sendmail(sender, [recipient], mail.as_bytes())

    def mailbox(self, address):
        if address not in self._mailboxes:
            imap = imaplib.IMAP4_SSL(self.host, self.facts["imaps_port"], ssl_context=self.tls)
            imap.login(address, self.facts["password"])
            imap.select()
            self._mailboxes[address] = imap
        self._mailboxes[address].noop()
        return self._mailboxes[address]

    def put(self, folder, raw, address=None):
        """Straight into a folder, which is the judge's unless an address is given."""
        assert self.mailbox(address or self.judge).append(folder, None, None, raw)[0] == "OK"

    def renumber(self, validity):
        doveadm = ["doveadm", "-c", self.root / "dovecot.conf", "mailbox", "update", "-u", "judge"]
        subprocess.run([*doveadm, "--uid-validity", str(validity), "INBOX"], check=True)

    def search(self, address, criterion):
        return self.mailbox(address).search(None, criterion)[1][0].decode().split()

    def until(self, condition):
        """Real servers take real time."""
        deadline = time.monotonic() + self.patience
        while not (result := condition()):
            assert time.monotonic() < deadline, "the mail servers never got there"
            time.sleep(0.01)
        return result

    def fetch(self, address, number, item="RFC822"):
        """The answer may also tell of flags that another program has set."""
        answer = self.mailbox(address).fetch(number, f"({item})")[1]
        return next(part[1] for part in answer if isinstance(part, tuple))

    def next_mail(self, address):
        number = self.until(lambda: self.search(address, "UNSEEN"))[0]
        return Mail(self.fetch(address, number))
