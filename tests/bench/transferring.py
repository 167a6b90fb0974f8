"""The daemon's memory, and other requests' delay, while large bodies come and go."""
import http.client
import json
import os
import re
import socket
import sys
import threading
import time
import urllib.parse
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from measure import league, liga, report, resident_mib, serving

MIB = 1 << 20
PASSWORD = "correct horse"


def ask(port, path, body=None, **headers):
    """Gives the response and its body."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response, response.read()


def sign_up(port, name):
    return json.loads(ask(port, "/api/v1/accounts", json.dumps({"name": name, "password": PASSWORD}))[1])["token"]


def form_key(port, path, cookie):
    return re.search(r'name="form_key" value="(\w+)"', ask(port, path, Cookie=cookie)[1].decode())[1]


def sign_in(port, name):
    """Gives the cookie of a session."""
    visitor = "liga_visitor=" + "0" * 64
    form = urllib.parse.urlencode({"name": name, "password": PASSWORD, "form_key": form_key(port, "/sign-in", visitor)})
    cookies = ask(port, "/sign-in", form, Cookie=visitor)[0].getheader("Set-Cookie")
    return re.search(r"liga_session=\w+", cookies)[0]


@contextmanager
def measured(title, daemon, port):
    """Reports the daemon's peak of memory, and the slowest of the pages and writes that are asked for meanwhile."""
    token = sign_up(port, title[:60])
    times, stop = [], threading.Event()

    def bystand():
        while not stop.wait(0.05):
            for path, body in (("/leagues/blef/table", None), ("/api/v1/leagues/blef/practice", '{"opponent": "a"}')):
                began = time.perf_counter()
                if ask(port, path, body, Authorization=f"Bearer {token}")[0].status >= 500:
                    times.append((path, float("inf")))
                times.append((path, time.perf_counter() - began))

    bystander = threading.Thread(target=bystand)
    bystander.start()
    try:
        yield
    finally:
        stop.set()
        bystander.join()
    report(title, resident_mib(daemon), "MiB", at_most=150)
    for kind, prefix, goal in (("page", "/leagues", 500), ("write", "/api", 2000)):
        slowest = max(seconds for path, seconds in times if path.startswith(prefix))
        report(f"  the slowest {kind} meanwhile", 1000 * slowest, "ms", at_most=goal)


def download_slowly(port, path, count, token=""):
    clients = [socket.create_connection(("127.0.0.1", port)) for _ in range(count)]
    for client in clients:
        client.sendall(f"GET {path} HTTP/1.1\r\nAuthorization: Bearer {token}\r\n\r\n".encode())
    for client in clients:
        if (answer := client.recv(12, socket.MSG_WAITALL)) != b"HTTP/1.1 200":
            sys.exit(f"{path}: {answer}")
    for _ in range(20):
        time.sleep(0.1)
        for client in clients:
            client.recv(8192)
    for client in clients:
        client.close()


def wait_for_verdicts(port):
    while json.loads(ask(port, "/api/v1/queue")[1])["submissions_waiting"]:
        time.sleep(0.2)


def by_api(port, name):
    """Gives a function that sends the pieces of a file, and gives the status."""
    headers = {"Authorization": f"Bearer {sign_up(port, name)}"}

    def send(pieces):
        length = {"Content-Length": sum(map(len, pieces))}
        return ask(port, "/api/v1/leagues/blef/submissions?filename=bot", pieces, **headers, **length)[0].status

    return send


def by_form(port, name):
    sign_up(port, name)
    cookie = sign_in(port, name)
    part = '--cut-here\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'.format
    start = part("form_key", "") + form_key(port, "/account", cookie) + "\r\n" + part("file", '; filename="bot"')

    def send(pieces):
        pieces = [start.encode(), *pieces, b"\r\n--cut-here--\r\n"]
        headers = {"Content-Type": "multipart/form-data; boundary=cut-here", "Content-Length": sum(map(len, pieces))}
        return ask(port, "/leagues/blef/send", pieces, Cookie=cookie, **headers)[0].status

    return send


def uploads(program):
    """Each file is a program that will be admitted, and differs from the others in its last bytes."""
    for way, sender in (("the API", by_api), ("the form", by_form)):
        with serving(league(sender.__name__, 0, "deals=10")) as (daemon, port):
            senders = [sender(port, f"pupil {number}") for number in range(20)]
            with measured(f"20 uploads of 60 MiB by {way}, and their checks", daemon, port):
                with ThreadPoolExecutor(20) as pool:
                    statuses = list(pool.map(lambda send: send([program, os.urandom(8)]), senders))
                wait_for_verdicts(port)
            accepted = sum(status < 400 for status in statuses)
            report("  accepted", accepted, "uploads", at_least=8, note=f"{statuses.count(429)} told to retry")


def downloads(program):
    data = league("downloads", 2, "deals=100000", "time_ms=10000")
    liga("round", "start", data, "--repeat=1")
    liga("account", "add", "owner", "--password", PASSWORD, data)
    Path("large").write_bytes(program)
    number = json.loads(liga("submit", "owner", "large", "--json", data))["id"]
    with serving(data) as (daemon, port):
        token = json.loads(ask(port, "/api/v1/tokens", json.dumps({"name": "owner", "password": PASSWORD}))[1])["token"]
        with measured("50 slow downloads of an upload of 60 MiB", daemon, port):
            download_slowly(port, f"/api/v1/submissions/{number}/file", 50, token)
    with serving(data) as (daemon, port):
        with measured("30 slow downloads of a log of 100,000 deals", daemon, port):
            download_slowly(port, "/api/v1/matches/1/log", 30)


def archives():
    """A source with a large data file: the upload is unpacked, checked and stored."""
    with zipfile.ZipFile("data.zip", "w") as archive:
        archive.writestr("bot.py", (Path(__file__).parents[2] / "bots/blef/starter.py").read_text())
        archive.writestr("table", os.urandom(60 * MIB))
    with serving(league("archives", 0, "deals=10")) as (daemon, port):
        send = by_api(port, "pupil")
        with measured("An archive of 60 MiB, and its check", daemon, port):
            if (status := send([Path("data.zip").read_bytes()])) >= 400:
                sys.exit(f"the archive was answered with {status}")
            wait_for_verdicts(port)


def transfers():
    program = Path("instant").read_bytes()
    program += os.urandom(60 * MIB - len(program))
    downloads(program)
    uploads(program)
    archives()
