"""Each stated limit, from both sides, with Liga's own memory capped and every answer due within a minute.

Settings, threads, scratch files, line lengths, clocks and daily quotas are tried beside their features.
"""
import io
import json
import urllib.parse
import zipfile

from browsing import Reader
from daemon import PASSWORD, DaemonCase
from support import bot_source, sets

KIB, MIB = 1 << 10, 1 << 20
# Only the soft limit, as the sandbox sets its programs' own.
CAPPED = ["timeout", "60", "prlimit", f"--data={1536 * MIB}:unlimited"]


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


class Limits(DaemonCase):
    def verdict_on(self, name, content, status):
        return self.json("check", self.write(name, content), *sets(deals=5), under=CAPPED, status=status)["message"]

    def test_an_upload(self):
        program = self.plain().read_bytes()
        self.verdict_on("bot", program.ljust(64 * MIB, b"\0"), 0)
        self.assertIn("64 MiB", self.verdict_on("bot", program.ljust(64 * MIB + 1, b"\0"), 1))

    def test_an_archive(self):
        source = bot_source()
        files = {"bot.c": source} | {f"{number}.txt": "" for number in range(4999)}
        self.verdict_on("many.zip", zipped(files), 0)
        self.assertIn("5000 files", self.verdict_on("many.zip", zipped(files | {"more.txt": ""}), 1))
        room = 256 * MIB - len(source)
        self.verdict_on("large.zip", zipped({"bot.c": source, "zeros": bytes(room)}), 0)
        self.assertIn("256 MiB", self.verdict_on("large.zip", zipped({"bot.c": source, "zeros": bytes(room + 1)}), 1))

    def test_names_and_passwords(self):
        for number, (name, password, status) in enumerate(
            (
                ("ż" * 63, "x" * 8, 0),
                ("ż" * 64, "x" * 8, 2),
                ("a", "x" * 7, 2),
                ("b", "x" * 1024, 0),
                ("c", "x" * 1025, 2),
            )
        ):
            self.liga("account", "add", f"{name}{number}", "--password", password, under=CAPPED, status=status)

    def test_a_class_of_three_hundred_and_a_list_that_is_too_long(self):
        def listing(count):
            return self.write("list.csv", "Name\n" + "".join(f"Pupil {number}\n" for number in range(count)))

        self.liga("account", "import", listing(5001), under=CAPPED, status=1)
        self.assertIn("5000", self.said)
        self.assertEqual(len(self.json("account", "import", listing(300), under=CAPPED)), 300)
        self.assertEqual(self.json("account", "import", listing(300), under=CAPPED), [])

    def test_ten_thousand_matches_are_all_exported(self):
        self.liga("league", "set", "deals=1", "ladder_repeat=0")
        self.enter(2)
        self.liga("round", "start", "--repeat=5000")
        self.assertEqual(len(self.json("matches", under=CAPPED)), 10000)
        self.assertEqual(len(self.liga("matches", "--format=csv", under=CAPPED).splitlines()), 1 + 2 * 10000)

    def status_of(self, request):
        with self.connect() as client:
            client.sendall(request.encode())
            return int(client.recv(12)[9:])

    def test_requests(self):
        self.serve(under=CAPPED[2:])
        token = self.sign_up("ala")
        upload = f"POST /api/v1/leagues/blef/submissions HTTP/1.1\r\nAuthorization: Bearer {token}\r\n"
        for beyond, statuses in ((0, [100, 201, 200, 202]), (1, [413, 413, 431, 400])):
            body = json.dumps({"name": "ala", "password": PASSWORD}).ljust(16 * KIB + beyond)
            header = "GET /healthz HTTP/1.1\r\nA: ".ljust(16 * KIB - 4 + 64 * beyond, "a") + "\r\n\r\n"
            name = "a.c".rjust(255 + beyond, "a")
            answers = [
                self.status_of(upload + f"Expect: 100-continue\r\nContent-Length: {64 * MIB + beyond}\r\n\r\n"),
                self.status_of(f"POST /api/v1/tokens HTTP/1.1\r\nContent-Length: {len(body)}\r\n\r\n{body}"),
                self.status_of(header),
                self.call("POST", f"/leagues/blef/submissions?filename={name}", "text", token, status=None),
            ]
            self.assertEqual(answers, statuses)

    def test_forms(self):
        self.serve(under=CAPPED[2:])
        reader = Reader(self.port)
        sitting = {"game": "blef", "name": "Ala", "opponent": "house:timid", "pace": 0}
        sitting["sitting"] = reader.request("/play").split('name="sitting" value="')[1].split('"')[0]
        for deals, fields, status in ((100, 200, 200), (101, 200, 400), (100, 201, 400)):
            form = {**sitting, "deals": deals, "form_key": reader.key()}
            form |= {f"f{number}": "" for number in range(fields - len(form))}
            reader.request("/play", urllib.parse.urlencode(form))
            self.assertEqual(reader.status, status, (deals, fields))

    def test_waiting_practice(self):
        self.serve(under=CAPPED[2:])
        token = self.sign_up("ala")
        self.verdict(token, self.send(token, self.plain()))
        self.wait_until_idle()
        self.liga("pause")
        # The daemon gives this verdict only after it has seen the pause.
        self.liga("submit", "ola", self.plain(), "--try-only")
        for opponent in ("nobody", "house:nobody"):
            self.assertIn(self.call("POST", "/leagues/blef/practice", {"opponent": opponent}, token, None), (400, 404))
        asked = [self.call("POST", "/leagues/blef/practice", {"opponent": "ala"}, token, None) for _ in range(11)]
        self.assertEqual(asked, [202] * 10 + [429])
