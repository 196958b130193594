"""A real mail system on 127.0.0.1 for tests: Postfix submission into Dovecot IMAP.

    mailrig.py start DIR    start both servers and write DIR/rig.json
    mailrig.py stop DIR     end those servers, by process id; the mail stays

Needs root and Debian 12's packages (Dovecot 2.3). To install them without
starting a system-wide daemon, /usr/sbin/policy-rc.d must exist and exit 101:

    echo 'postfix postfix/main_mailer_type select No configuration' | debconf-set-selections
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \\
        postfix dovecot-imapd dovecot-lmtpd openssl

DIR must be short and reachable by other users: `mktemp -d` will do, pytest's
tmp_path will not. Logs are DIR/postfix.log and DIR/dovecot.log.

Every name at rig.test is an account, and name+anything@ is delivered to name@.
All accounts share the password in rig.json, which also serves as an XOAUTH2
token; the account `unicode` accepts `unicode_password` as well. Three
recipients fail on purpose: reject@ (550), defer@ (450), and bounce@ (accepted,
then returned as a delivery report). Any other domain is refused with 554.
Messages may be up to 50 MB. Mail that needs SMTPUTF8 is accepted and then
bounced, because Dovecot 2.3 lacks it. There is no spam filter, and neither From
nor Authentication-Results is checked.

rig.json gives host, domain, judge, password, unicode_password, ca_file and
    imap_port, submission_port    plain, with STARTTLS on offer
    imaps_port, smtps_port        implicit TLS

The certificate names 127.0.0.1 alone, so `localhost` gives a name mismatch.
Starting a stopped DIR again keeps its ports, password, CA and mail, which makes
`stop` and `start` an outage. Every user of the machine can reach the ports.
"""

import contextlib
import json
import os
import pwd
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"
DOMAIN = "rig.test"
PORTS = ("imap_port", "imaps_port", "submission_port", "smtps_port")
DOVECOT = "/usr/sbin/dovecot"
POSTFIX = "/usr/lib/postfix/sbin/master"
LONGEST_DIR = 70  # the servers' socket paths must fit in 107 bytes
QUEUES = "active bounce corrupt defer deferred flush hold incoming private public saved trace"

Rig = dict[str, Any]


class RigError(Exception):
    """A failure that the user can put right."""


DOVECOT_CONF = """\
base_dir = {dir}/run
state_dir = {dir}/state
log_path = {dir}/dovecot.log
hostname = mail.{domain}
listen = {host}
protocols = imap lmtp
ssl = yes
ssl_cert = <{dir}/tls/server.pem
ssl_key = <{dir}/tls/server.key
disable_plaintext_auth = no
auth_mechanisms = plain login xoauth2
auth_username_format = %Ln
auth_failure_delay = 0
recipient_delimiter = +
first_valid_uid = 1
mail_location = maildir:~/Maildir
mail_max_userip_connections = 100
passdb {{
  driver = passwd-file
  args = {dir}/passwd
  result_failure = continue
}}
passdb {{
  driver = static
  args = password={password} nodelay=y
}}
userdb {{
  driver = static
  args = uid={mail_uid} gid={mail_gid} home={dir}/mail/%n allow_all_users=yes
}}
namespace inbox {{
  inbox = yes
  separator = /
  mailbox Junk {{
    auto = create
    special_use = \\Junk
  }}
}}
service imap-login {{
  inet_listener imap {{
    port = {imap_port}
  }}
  inet_listener imaps {{
    port = {imaps_port}
  }}
}}
service anvil {{
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service auth {{
  unix_listener {dir}/queue/private/auth {{
    user = postfix
  }}
}}
service lmtp {{
  unix_listener {dir}/queue/private/dovecot {{
    user = postfix
  }}
}}
"""

POSTFIX_MAIN = """\
compatibility_level = 3.6
queue_directory = {dir}/queue
data_directory = {dir}/data
maillog_file = {dir}/postfix.log
maillog_file_prefixes = {dir}
myhostname = mail.{domain}
myorigin = {domain}
mydestination =
mynetworks =
inet_interfaces = {host}
inet_protocols = ipv4
alias_maps =
alias_database =
recipient_delimiter = +
message_size_limit = 52428800
virtual_mailbox_limit = 0
virtual_mailbox_domains = {domain}
virtual_transport = lmtp:unix:private/dovecot
transport_maps = inline:{{ {{bounce@{domain} = error:5.1.1 no such user}} }}
default_transport = error:the rig delivers to {domain} only
relay_transport = $default_transport
local_transport = $default_transport
notify_classes =
in_flow_delay = 0
minimal_backoff_time = 2s
queue_run_delay = 2s
smtpd_peername_lookup = no
smtpd_error_sleep_time = 0
smtpd_client_connection_count_limit = 0
smtpd_reject_unlisted_recipient = no
smtpd_tls_cert_file = {dir}/tls/server.pem
smtpd_tls_key_file = {dir}/tls/server.key
smtpd_tls_security_level = may
smtpd_sasl_auth_enable = yes
smtpd_sasl_type = dovecot
smtpd_sasl_path = private/auth
smtpd_relay_restrictions = reject_unauth_destination
smtpd_recipient_restrictions =
    check_recipient_access inline:{{
        {{reject@{domain} = 550 5.1.1 no such user}}
        {{defer@{domain} = 450 4.2.0 try again later}} }},
    permit_sasl_authenticated, reject
"""

# No `smtp` client service is listed, so nothing can leave the machine.
POSTFIX_MASTER = """\
{host}:{submission_port} inet n - n - - smtpd
{host}:{smtps_port} inet n - n - - smtpd -o smtpd_tls_wrappermode=yes
cleanup  unix n - n - 0 cleanup
qmgr     unix n - n 300 1 qmgr
tlsmgr   unix - - n 1000? 1 tlsmgr
rewrite  unix - - n - - trivial-rewrite
bounce   unix - - n - 0 bounce
defer    unix - - n - 0 bounce
trace    unix - - n - 0 bounce
flush    unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
showq    unix n - n - - showq
error    unix - - n - - error
retry    unix - - n - - error
lmtp     unix - - n - - lmtp
anvil    unix - - n - 1 anvil
scache   unix - - n - 1 scache
postlog  unix-dgram n - n - 1 postlogd
"""


def check_machine(root: Path) -> None:
    if os.geteuid() != 0:
        raise RigError("Postfix runs only as root")
    for path in (DOVECOT, POSTFIX, "/usr/lib/dovecot/imap", "/usr/lib/dovecot/lmtp"):
        if not os.path.exists(path):
            raise RigError(f"{path} is missing; `mailrig --help` shows how to install it")
    if not re.fullmatch(rf"[A-Za-z0-9_./-]{{2,{LONGEST_DIR}}}", str(root)):
        raise RigError(f"DIR must be at most {LONGEST_DIR} letters, digits and _./-: {root}")
    for parent in root.parents:
        if parent.exists() and not parent.stat().st_mode & 0o001:
            raise RigError(f"the servers' users cannot enter {parent}; use `mktemp -d`")
    if root.exists() and any(root.iterdir()) and not (root / "rig.json").exists():
        raise RigError(f"{root} is neither an empty folder nor a rig")


def new_rig(root: Path) -> Rig:
    with contextlib.ExitStack() as held:
        sockets = [held.enter_context(socket.create_server((HOST, 0))) for _ in PORTS]
        ports = {name: s.getsockname()[1] for name, s in zip(PORTS, sockets, strict=True)}
    return {
        "host": HOST,
        "domain": DOMAIN,
        "judge": f"judge@{DOMAIN}",
        **ports,
        "ca_file": str(root / "tls/ca.pem"),
        "password": secrets.token_hex(12),
        "unicode_password": "pä€ß" + secrets.token_hex(6),
        "processes": {},
    }


def save(root: Path, rig: Rig) -> None:
    draft = root / "rig.json.new"
    draft.touch(mode=0o600)
    draft.write_text(json.dumps(rig, indent=2) + "\n")
    draft.replace(root / "rig.json")


def make_certificates(tls: Path) -> None:
    def issue(name: str, subject: str, *more: str) -> None:
        command = "openssl req -x509 -config /dev/null -days 365 -nodes -newkey ec"
        command += f" -pkeyopt ec_paramgen_curve:P-256 -keyout {name}.key -out {name}.pem"
        done = subprocess.run(
            [*command.split(), "-subj", subject, *more], cwd=tls, capture_output=True, text=True
        )
        if done.returncode:
            raise RigError(f"openssl failed: {done.stderr}")

    issue(
        "ca",
        "/CN=mailrig throw-away CA",
        "-addext=basicConstraints=critical,CA:TRUE",
        "-addext=keyUsage=critical,keyCertSign",
    )
    issue(
        "server",
        "/CN=mailrig",
        "-CA=ca.pem",
        "-CAkey=ca.key",
        f"-addext=subjectAltName=IP:{HOST}",
        "-addext=extendedKeyUsage=serverAuth",
    )
    (tls / "ca.key").unlink()


def write_files(root: Path, rig: Rig) -> None:
    def folder(name: str, owner: str = "root", mode: int = 0o755) -> None:
        (root / name).mkdir(exist_ok=True)
        (root / name).chmod(mode)
        shutil.chown(root / name, owner)

    for name in ("tls", "postfix", "queue", "queue/pid"):
        folder(name)
    for name in ("data", *(f"queue/{queue}" for queue in QUEUES.split())):
        folder(name, "postfix", 0o700)
    folder("mail", "nobody", 0o700)
    if not (root / "tls/server.pem").exists():
        make_certificates(root / "tls")
    nobody = pwd.getpwnam("nobody")
    values = {**rig, "dir": root, "mail_uid": nobody.pw_uid, "mail_gid": nobody.pw_gid}
    for name, template, mode in (
        ("dovecot.conf", DOVECOT_CONF, 0o600),
        ("passwd", "unicode:{{PLAIN}}{unicode_password}\n", 0o600),
        ("postfix/main.cf", POSTFIX_MAIN, 0o644),
        ("postfix/master.cf", POSTFIX_MASTER, 0o644),
    ):
        path = root / name
        path.touch(mode=mode)
        path.write_text(template.format(**values), encoding="utf-8")
        # Both servers wait for a freshly changed configuration file to settle.
        os.utime(path, (time.time() - 10,) * 2)
    shutil.chown(root / "passwd", "dovecot")


def status(pid: int) -> tuple[int, int] | None:
    """The parent and start time of a live process; the latter exposes a reused id."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    return None if fields[0] == "Z" else (int(fields[1]), int(fields[19]))


def alive(pid: int, started: int) -> bool:
    found = status(pid)
    return found is not None and found[1] == started


def live_masters(rig: Rig) -> dict[int, int]:
    return {p["pid"]: p["started"] for p in rig["processes"].values() if alive(**p)}


def children(parents: dict[int, int]) -> dict[int, int]:
    table = {int(name): status(int(name)) for name in os.listdir("/proc") if name.isdigit()}
    return {pid: found[1] for pid, found in table.items() if found and found[0] in parents}


def greets(port: int, greeting: bytes) -> bool:
    try:
        with socket.create_connection((HOST, port), timeout=5) as connection:
            return connection.makefile("rb").readline().startswith(greeting)
    except OSError:
        return False


def launch(root: Path, rig: Rig, name: str, command: list[str], port: int, hello: bytes) -> None:
    log = root / f"{name}.log"
    with log.open("ab") as out:
        server = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=out, stderr=out, start_new_session=True
        )
    if found := status(server.pid):
        rig["processes"][name] = {"pid": server.pid, "started": found[1]}
        save(root, rig)
    deadline = time.monotonic() + 20
    while server.poll() is None and time.monotonic() < deadline:
        if greets(port, hello):
            return
        time.sleep(0.05)
    raise RigError(f"{name} did not start; {log} ends:\n{log.read_text()[-1000:]}")


def start(root: Path) -> None:
    check_machine(root)
    os.umask(0o022)
    known = root / "rig.json"
    rig = json.loads(known.read_text()) if known.exists() else new_rig(root)
    if live_masters(rig):
        raise RigError(f"the rig in {root} is already running")
    for name in PORTS:
        try:
            socket.create_server((HOST, rig[name])).close()
        except OSError as error:
            raise RigError(f"port {rig[name]} is taken ({error.strerror})") from error
    root.mkdir(parents=True, exist_ok=True)
    root.chmod(0o755)
    save(root, rig)
    write_files(root, rig)
    (root / "run/master.pid").unlink(missing_ok=True)
    try:
        dovecot = [DOVECOT, "-F", "-c", f"{root}/dovecot.conf"]
        launch(root, rig, "dovecot", dovecot, rig["imap_port"], b"* OK")
        postfix = [POSTFIX, "-s", "-c", f"{root}/postfix"]
        launch(root, rig, "postfix", postfix, rig["submission_port"], b"220")
    except BaseException:
        stop(root)
        raise
    print(known)


def stop(root: Path) -> None:
    if not (root / "rig.json").exists():
        raise RigError(f"{root} holds no rig.json")
    rig = json.loads((root / "rig.json").read_text())
    masters = live_masters(rig)
    ours = masters | children(masters)
    for how in (signal.SIGTERM, signal.SIGKILL):
        ours |= children({pid: at for pid, at in ours.items() if alive(pid, at)})
        for pid, started in ours.items():
            if alive(pid, started):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, how)
        deadline = time.monotonic() + 3
        while any(alive(*process) for process in ours.items()) and time.monotonic() < deadline:
            time.sleep(0.02)
    if left := [pid for pid, started in ours.items() if alive(pid, started)]:
        raise RigError(f"these processes did not end: {left}")
    rig["processes"] = {}
    save(root, rig)


def main(arguments: list[str]) -> int:
    actions = {"start": start, "stop": stop}
    if len(arguments) != 2 or arguments[0] not in actions:
        print(__doc__)
        return 0 if arguments in (["-h"], ["--help"]) else 2
    try:
        actions[arguments[0]](Path(arguments[1]).resolve())
    except (RigError, OSError) as error:
        print(f"mailrig: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
