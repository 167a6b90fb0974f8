"""Bodies of requests and responses: in chunks, large, and many at once."""
import http.client
import json
import os
import random
import socket
import time
from pathlib import Path

from browsing import Reader
from daemon import PASSWORD, DaemonCase
from support import LEVEL

KIB, MIB = 1 << 10, 1 << 20
UPLOAD = "POST /api/v1/leagues/blef/submissions HTTP/1.1\r\nAuthorization: Bearer {}\r\n"
CHUNKED = "Transfer-Encoding: chunked\r\n"


def pieces(content, size):
    return (content[start:][:size] for start in range(0, len(content), size))


def response_on(client):
    response = http.client.HTTPResponse(client)
    response.begin()
    return response


class Bodies(DaemonCase):
    def ask(self, head):
        client = self.connect()
        client.sendall(head.encode())
        return client

    def status_of(self, client):
        return int(client.recv(12, socket.MSG_WAITALL)[9:])

    def spooled(self):
        """The sizes of the unnamed files that the daemon has in the data directory."""
        sizes = []
        for link in Path(f"/proc/{self.daemon.pid}/fd").iterdir():
            try:
                if os.readlink(link).startswith(f"{self.folder}/liga-data/.spool"):
                    sizes.append(link.stat().st_size)
            except FileNotFoundError:
                pass
        return sizes

    def file_of(self, token, number):
        client = self.ask(f"GET /api/v1/submissions/{number}/file HTTP/1.1\r\nAuthorization: Bearer {token}\r\n\r\n")
        return response_on(client).read()

    def test_json_a_file_and_a_form_may_come_in_chunks(self):
        self.serve()
        account = json.dumps({"name": "ala", "password": PASSWORD}).encode()
        token = self.call("POST", "/accounts", pieces(account, 3), status=201)["token"]
        for content in (b"", b"short", random.randbytes(3 * MIB + 1)):
            sent = self.call("POST", "/leagues/blef/submissions", pieces(content, 70001), token, 202)
            self.assertTrue(self.file_of(token, self.verdict(token, sent)["id"]) == content, len(content))
        reader = Reader(self.port)
        form = f"name=ala&password=correct+horse&form_key={reader.key()}".encode()
        reader.request("/sign-in", pieces(form, 7))
        self.assertIn("liga_session", reader.cookies)

    def test_chunks_may_be_cut_anywhere_and_the_connection_serves_again(self):
        self.serve()
        client = self.connect()
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for body in (b"0\r\n\r\n", b"1;a=b\r\n{\r\n1\r\n}\r\n0\r\nTrailer: c\r\n\r\n"):
            client.sendall(f"POST /api/v1/tokens HTTP/1.1\r\n{CHUNKED}\r\n".encode())
            for byte in pieces(body, 1):
                time.sleep(0.01)
                client.sendall(byte)
            self.assertIn("lacks", json.load(response_on(client))["error"])

    def test_the_limit_holds_as_chunks_come_and_unclear_framing_is_refused(self):
        self.serve()
        upload = UPLOAD.format(self.sign_up("ala"))
        account = json.dumps({"name": "ala", "password": PASSWORD}).encode()
        for size, status in ((16 * KIB, 201), (16 * KIB + 1, 413)):
            self.call("POST", "/tokens", pieces(account.ljust(size), 1000), status=status)
        for request, status in (
            (f"{upload}{CHUNKED}\r\n1\r\na\r\n{64 * MIB:x}\r\n", 413),
            (f"{UPLOAD.format('wrong')}{CHUNKED}\r\n", 401),
            (f"{upload}{CHUNKED}Expect: 100-continue\r\n\r\n", 100),
            (f"{upload}{CHUNKED}\r\nnot a size\r\n", 400),
            (f"{upload}{CHUNKED}Content-Length: 5\r\n\r\n0\r\n\r\n", 400),
            (f"{upload}Content-Length: 5\r\n{CHUNKED}\r\n0\r\n\r\n", 400),
            (f"{upload}Transfer-Encoding: gzip\r\n\r\n", 400),
            (f"{upload}Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n", 400),
        ):
            with self.ask(request) as client:
                self.assertEqual(self.status_of(client), status, request[-60:])
        self.assertEqual(self.json("submission", "list"), [])

    def test_as_many_uploads_as_fit_are_accepted_and_the_rest_are_told_to_retry(self):
        self.serve()
        tokens = [self.sign_up(f"pupil {number}") for number in range(10)]
        large = f"Expect: 100-continue\r\nContent-Length: {60 * MIB}\r\n\r\n"
        clients = [self.ask(UPLOAD.format(token) + large) for token in tokens * 2]
        statuses = [self.status_of(client) for client in clients]
        self.assertEqual(sorted(statuses), [100] * 8 + [429] * 12)
        self.assertIn(b"Retry-After: 5", clients[statuses.index(429)].recv(4096))

        reader = Reader(self.port).sign_up("ala")
        reader.upload("/leagues/blef/send", "large", bytes(60 * MIB))
        self.assertEqual(reader.status, 429)
        self.assertIn("send it again in a moment", reader.text())
        self.send(tokens[0], self.source("small"))

        for client in clients:
            client.close()
        self.wait_for(lambda: not self.spooled(), "the room to be given back")
        self.assertEqual(self.status_of(self.ask(UPLOAD.format(tokens[1]) + large)), 100)

    def test_a_large_form_is_stored_whole_and_its_downloads_share_one_file(self):
        self.serve()
        content = random.randbytes(24 * MIB)
        reader = Reader(self.port).sign_up("ala")
        reader.upload("/leagues/blef/send", "large.bin", content)
        self.assertEqual(reader.path, "/submissions/1")
        self.assertIn("/submissions/1/file", reader.links())
        self.wait_until_idle()
        head = f"GET /submissions/1/file HTTP/1.1\r\nCookie: liga_session={reader.cookies['liga_session']}\r\n\r\n"
        downloads = [response_on(self.ask(head)) for _ in range(25)]
        self.assertEqual(self.spooled(), [len(content)])
        self.call("GET", "/submissions/1/file", token=self.sign_up("ola"), status=404)
        self.assertTrue(all(download.read() == content for download in downloads[::12]))

    def test_a_long_log_is_sent_whole_and_under_the_names_of_the_moment(self):
        self.liga("league", "set", *(f"{key}={value}" for key, value in LEVEL.items()))
        self.liga("league", "set", "deals=60000", "time_ms=10000", "ladder_repeat=0")
        self.liga("account", "add", "bot0")
        for name in ("bot0", "bot1"):
            self.liga("submit", name, self.plain())
        self.liga("round", "start", "--repeat=1")
        self.serve()
        head = "GET /api/v1/matches/1/log HTTP/1.1\r\n\r\n"
        before, log = response_on(self.ask(head)), self.liga("log", 1, "--json")
        self.assertGreater(len(log), 8 * MIB)
        self.liga("account", "rename", "bot0", "Sowa")
        self.assertTrue(self.call("GET", "/matches/1/log") == log.replace("bot0", "Sowa"))
        self.assertTrue(before.read().decode() == log)
