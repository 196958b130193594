"""A real news server (INN) on 127.0.0.1 for tests, and a real mailing list (mlmmj).

    newsrig.py start DIR          start INN and write DIR/news.json
    newsrig.py start DIR MAILRIG  the same, and add a list to the running mailrig in MAILRIG
    newsrig.py stop DIR           end INN, by process id; the articles stay
    newsrig.py kill DIR           end it at once, which may lose articles

Needs root only to become the user `news`, on which innd insists. Debian 12's inn2 fails to
install on a host without a domain, or beside an unconfigured Postfix, so:

    grep -qs ^usenet: /etc/aliases || echo 'usenet: root' >> /etc/aliases
    export DEBIAN_FRONTEND=noninteractive
    apt-get install -y --no-install-recommends inn2-inews
    grep -q ^domain: /etc/news/inn.conf || echo 'domain: rig.test' >> /etc/news/inn.conf
    apt-get install -y --no-install-recommends inn2 mlmmj

DIR must be short and reachable by other users: `mktemp -d` will do. DIR/innd.log has INN's
start-up errors. It has no peers, filters or mailer, so nothing can leave the machine.

Anyone may read. Posting needs AUTHINFO, as `user` with `password`, and there is no TLS.
rig.games and rig.test take posts, and rig.closed refuses them. Articles may be up to 1 MB.

The list is club@rig.test. Anyone may post; join by mail to club+subscribe@rig.test, or with
`/usr/bin/mlmmj-sub -L LIST_DIR -a ADDRESS -s`. It lasts until the mailrig stops.

news.json gives host, port, user, password and groups, and with a list, list and list_dir.
Starting a stopped DIR again keeps its port, password and articles.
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
BIN = "/usr/lib/news/bin"
LIST = f"club@{DOMAIN}"
GROUPS = {"rig.games": "y", "rig.test": "y", "rig.closed": "n"}
REQUIRED_GROUPS = {"control": "n", "control.cancel": "n", "junk": "n"}
FOLDERS = "archive articles db etc filter http incoming log outgoing overview run spool tmp"
LIST_FOLDERS = """archive bounce control digesters.d incoming moderation nomailsubs.d
    queue/discarded requeue subconf subscribers.d unsubconf"""
LONGEST_DIR = 70  # INN's socket paths must fit in 107 bytes
OWNER = pwd.getpwnam("news")

Rig = dict[str, Any]


class RigError(Exception):
    """A failure that the user can put right."""


INN_CONF = """\
domain: {domain}
pathhost: news.{domain}
organization: newsrig
bindaddress: {host}
port: {port}
mta: "/bin/false %s"
mailcmd: /bin/false
hismethod: hisv6
ovmethod: tradindexed
nnrpdloadlimit: 0
pathnews: {dir}
pathbin: {bin}
"""

READERS_CONF = """\
auth all {{
    hosts: *
    auth: "ckpasswd -f {dir}/etc/passwd"
    default: <guest>
}}
access guest {{
    users: <guest>
    read: rig.*
}}
access poster {{
    users: {user}
    newsgroups: rig.*
}}
"""


def run(*command: str, **options: Any) -> str:
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        raise RigError(f"{command[0]} failed: {done.stderr}")
    return str(done.stdout)


def as_owner(root: Path) -> dict[str, Any]:
    who = {"user": OWNER.pw_uid, "group": OWNER.pw_gid, "extra_groups": []}
    return {"env": {"INNCONF": f"{root}/etc/inn.conf"}, "cwd": root / "db", **who}


def hand_over(folder: Path) -> None:
    for path in (folder, *folder.rglob("*")):
        os.chown(path, OWNER.pw_uid, OWNER.pw_gid, follow_symlinks=False)


def free_port() -> int:
    with socket.create_server((HOST, 0)) as held:
        return int(held.getsockname()[1])


def save(root: Path, rig: Rig) -> None:
    (root / "news.json").touch(mode=0o600)
    (root / "news.json").write_text(json.dumps(rig, indent=2) + "\n")


def write_files(root: Path, rig: Rig) -> None:
    for name in FOLDERS.split():
        (root / name).mkdir(exist_ok=True)
    values = dict(rig, dir=root, bin=BIN, domain=DOMAIN)
    paths = "".join(f"path{name}: {root / name}\n" for name in FOLDERS.split())
    hashed = run("openssl", "passwd", "-6", "-stdin", input=rig["password"])
    files = {
        "etc/inn.conf": INN_CONF.format(**values) + paths,
        "etc/readers.conf": READERS_CONF.format(**values),
        "etc/passwd": f"{rig['user']}:{hashed}",
        "etc/incoming.conf": "",
        "etc/newsfeeds": "ME:!*::\n",
        "etc/storage.conf": "method tradspool {\n    newsgroups: *\n    class: 0\n}\n",
    }
    if is_new := not (root / "db/history.dir").exists():
        groups = (REQUIRED_GROUPS | GROUPS).items()
        files["db/active"] = "".join(f"{name} {0:010} {1:010} {flag}\n" for name, flag in groups)
        files["db/newsgroups"] = "".join(f"{name}\tFor tests.\n" for name in GROUPS)
        files["db/history"] = files["db/active.times"] = ""
    for name, text in files.items():
        (root / name).write_text(text)
    for name in FOLDERS.split():
        hand_over(root / name)
    if is_new:
        run(f"{BIN}/makedbz", "-i", "-o", "-s", "10000", **as_owner(root))


def add_list(folder: Path, mailrig: Path) -> None:
    """mlmmj cannot log in, so Postfix gets one more port for it, which still relays nowhere."""
    postfix = json.loads((mailrig / "rig.json").read_text())["processes"].get("postfix")
    if not postfix or started(postfix["pid"]) != postfix["started"]:
        raise RigError(f"the mailrig in {mailrig} is not running")
    for name in LIST_FOLDERS.split():
        (folder / name).mkdir(parents=True, exist_ok=True)
    shutil.copytree("/usr/share/mlmmj/text.skel/en", folder / "text", dirs_exist_ok=True)
    port = free_port()
    for name, value in {
        "listaddress": LIST,
        "owner": f"owner@{DOMAIN}",
        "relayhost": HOST,
        "smtpport": port,
        "smtphelo": f"list.{DOMAIN}",
        "customheaders": f"List-Id: <club.{DOMAIN}>\nList-Post: <mailto:{LIST}>\nPrecedence: list",
    }.items():
        (folder / "control" / name).write_text(f"{value}\n")
    hand_over(folder)
    postconf = ("/usr/sbin/postconf", "-c", f"{mailrig}/postfix")
    route, routes = f"inline:{{{LIST}=mlmmj:}}", run(*postconf, "-h", "transport_maps").strip()
    run(*postconf, "-e", f"transport_maps = {route} {routes.removeprefix(route)}")
    pipe = f"pipe flags=DORhu user={OWNER.pw_name} argv=/usr/bin/mlmmj-receive -F -L {folder}"
    smtpd = "smtpd -o smtpd_recipient_restrictions=permit"
    run(*postconf, "-e", "mlmmj_destination_recipient_limit = 1")
    run(*postconf, "-M", f"mlmmj/unix=mlmmj unix - n n - 1 {pipe}")
    run(*postconf, "-M", f"{HOST}:{port}/inet={HOST}:{port} inet n - n - - {smtpd}")
    for name in ("main.cf", "master.cf"):  # Postfix waits for a fresh file to settle
        os.utime(mailrig / "postfix" / name, (time.time() - 10,) * 2)
    os.kill(postfix["pid"], signal.SIGHUP)
    if not greets(port, b"220"):
        raise RigError(f"Postfix did not open port {port}; see {mailrig}/postfix.log")


def stat(pid: int | str) -> list[str]:
    with contextlib.suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return [] if fields[0] == "Z" else fields
    return []


def started(pid: int) -> int | None:
    """The start time of a live process, which exposes a reused id."""
    return int(fields[19]) if (fields := stat(pid)) else None


def running(rig: Rig) -> dict[int, int | None]:
    """innd and its children, one nnrpd for each reader, with their start times."""
    innd = rig["process"]
    if not innd or started(innd["pid"]) != innd["started"]:
        return {}
    pids = [int(name) for name in os.listdir("/proc") if name.isdigit()]
    ours = [innd["pid"], *(pid for pid in pids if stat(pid)[1:2] == [str(innd["pid"])])]
    return {pid: at for pid in ours if (at := started(pid))}


def greets(port: int, greeting: bytes) -> bool:
    deadline = time.monotonic() + 20
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection((HOST, port), 5) as link:
            if link.makefile("rb").readline().startswith(greeting):
                return True
        time.sleep(0.05)
    return False


def start(root: Path, mailrig: Path | None = None) -> None:
    known = root / "news.json"
    if os.geteuid() != 0:
        raise RigError("only root can become the user `news`")
    if not os.path.exists(f"{BIN}/innd"):
        raise RigError(f"{BIN}/innd is missing; `newsrig.py --help` shows how to install it")
    if not re.fullmatch(rf"[A-Za-z0-9_./-]{{2,{LONGEST_DIR}}}", str(root)):
        raise RigError(f"DIR must be at most {LONGEST_DIR} letters, digits and _./-: {root}")
    if root.exists() and any(root.iterdir()) and not known.exists():
        raise RigError(f"{root} is neither an empty folder nor a rig")
    rig: Rig = {"host": HOST, "port": free_port(), "groups": list(GROUPS), "process": None}
    rig |= {"user": "judge", "password": secrets.token_hex(12)}
    rig |= json.loads(known.read_text()) if known.exists() else {}
    if running(rig):
        raise RigError(f"the rig in {root} is already running")
    socket.create_server((HOST, rig["port"])).close()  # raises if the port is taken
    os.umask(0o022)
    root.mkdir(parents=True, exist_ok=True)
    root.chmod(0o755)
    save(root, rig)
    write_files(root, rig)
    if mailrig:
        add_list(root / "list", mailrig)
        rig |= {"list": LIST, "list_dir": f"{root}/list"}
    (root / "run/innd.pid").unlink(missing_ok=True)
    log = root / "innd.log"
    with log.open("ab") as out:
        options = as_owner(root)
        options.update(stdin=subprocess.DEVNULL, stdout=out, stderr=out)
        innd = subprocess.Popen([f"{BIN}/innd", "-f"], start_new_session=True, **options)
    rig["process"] = {"pid": innd.pid, "started": started(innd.pid)}
    save(root, rig)
    if not greets(rig["port"], b"20"):
        stop(root)
        raise RigError(f"INN did not start; {log} ends:\n{log.read_text()[-1000:]}")
    print(known)


def stop(root: Path, signals: tuple[int, ...] = (signal.SIGTERM, signal.SIGKILL)) -> None:
    rig = json.loads((root / "news.json").read_text())
    ours = running(rig)
    for how in signals:
        for pid in ours:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, how)
        deadline = time.monotonic() + 5  # innd takes 3 seconds to end
        while ours and time.monotonic() < deadline:
            time.sleep(0.02)
            ours = {pid: at for pid, at in ours.items() if started(pid) == at}
    if ours:
        raise RigError(f"these processes did not end: {list(ours)}")
    save(root, rig | {"process": None})


def main(arguments: list[str]) -> int:
    try:
        match arguments:
            case ["start", *folders] if len(folders) in (1, 2):
                start(*(Path(folder).resolve() for folder in folders))
            case ["stop", folder]:
                stop(Path(folder).resolve())
            case ["kill", folder]:
                stop(Path(folder).resolve(), (signal.SIGKILL,))
            case _:
                print(__doc__)
                return 0 if arguments in (["-h"], ["--help"]) else 2
    except (RigError, OSError) as error:
        print(f"newsrig: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
