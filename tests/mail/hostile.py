"""Mails that are built to be slow or large. Each builder takes a rough size in characters."""

HEAD = b"From: ann@example.org\r\nTo: judge@example.org\r\n"


def text(content, kind="text/plain; charset=utf-8", head=HEAD):
    return head + f"Content-Type: {kind}\r\n\r\n{content}".encode()


def html(content):
    return text(content, "text/html")


def nested(depth, content="help"):
    opening = "".join(
        f"--b{n}\r\nContent-Type: multipart/mixed; boundary=b{n + 1}\r\n\r\n" for n in range(depth)
    )
    return text(f"{opening}--b{depth}\r\n\r\n{content}", "multipart/mixed; boundary=b0")


def with_photos(megabytes, content="help", head=HEAD):
    """Four photos, of that size in all as they travel."""
    photo = "--b\r\nContent-Type: image/jpeg\r\nContent-Transfer-Encoding: base64\r\n\r\n"
    photo += ("/9j/" * 19 + "\r\n") * int(megabytes * 2**20 / 78 / 4)
    parts = f"--b\r\n\r\n{content}\r\n{photo * 4}--b--\r\n"
    return text(parts, "multipart/mixed; boundary=b", head)


def lines(line, size):
    return (line + "\n") * (size // (len(line) + 1))


# Within the limits at every size up to 200,000.
SLOW = {
    "one long line": lambda n: text("buy " * (n // 4)),
    "chatter": lambda n: text(lines("we could buy a towel and play on " * 7, n)),
    "marked quote": lambda n: text(lines("> quoted words", n)),
    "headings": lambda n: text(lines("On 1 May 2031, Ann wrote:\n> x", n)),
    "header fields": lambda n: text(lines("From: a@example.org", n)),
    "dashes": lambda n: text(lines("-" * 290 + "x", n)),
    "accents": lambda n: text("a" + "\u0301\u0316" * (n // 2)),
    "flowed": lambda n: text(lines("many soft words ", n), "text/plain; format=flowed"),
    "punycode": lambda n: text("a" * n, "text/plain; charset=punycode"),
    "keys": lambda n: text("key-" * (n // 4)),
    "unclosed tags": lambda n: html("<a " * (n // 3)),
    "unclosed comments": lambda n: html("<!--" * (n // 4)),
    "unclosed quotes": lambda n: html('<a b="' * (n // 6)),
    "stray end tags": lambda n: html("<span>" * 1000 + "</x>" * (n // 4)),
    "reopened formatting": lambda n: html("".join(f"<p><b a={i}></p>" for i in range(n // 16))),
    "entities": lambda n: html("&" * n),
    "parameters": lambda n: text("help", 'text/plain; a="' + ";" * n),
    "many headers": lambda n: b"X: y\r\n" * (n // 6) + text("help"),
    "encoded subject": lambda n: b"Subject: " + b"=?a?q?" * (n // 6) + b"\r\n" + text("help"),
    "comments in From": lambda n: b"From: " + b"(" * n + b"\r\n\r\nhelp",
    "nested parts": lambda n: nested(19, "--\n" + lines("--b", n // 4)),
}

# Each with the words of its refusal.
TOO_LARGE = {
    "50 MB for a mail": lambda: with_photos(51),
    "0.25 MB of headers": lambda: HEAD + b"X: y\r\n" * 100_000 + b"\r\nhelp",
    "500 parts": lambda: text("--b\r\n\r\nx\r\n" * 100_000, "multipart/mixed; boundary=b"),
    "20 levels of parts": lambda: nested(2000),
    "16 MB of text": lambda: text("\n" * 40_000_000),
    "200,000 HTML tags": lambda: html("<i></i>" * 1_000_000),
    "2,000 levels of HTML": lambda: html("<div>" * 100_000),
    "1,000,000 characters": lambda: text("x" * 10_000_000),
    "20,000 lines": lambda: text("> x\n" * 100_000),
    "1,000 lines of your own": lambda: text("play 7C\n" * 10_000),
}
