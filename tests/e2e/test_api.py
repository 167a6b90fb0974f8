"""Accounts and the API, as a class uses them."""
import csv
import io
import json
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from daemon import PASSWORD, DaemonCase


class Api(DaemonCase):
    def test_every_route_of_the_description_works(self):
        self.serve()
        events = self.connect()
        events.sendall(b"GET /api/v1/events HTTP/1.1\r\n\r\n")
        boss, ala, ola = self.organiser(), self.sign_up("Ala Żak"), self.sign_up("ola")
        first = self.verdict(ala, self.send(ala, self.source("mój bot", 'fputs("psst", stderr)')))
        self.verdict(ola, self.send(ola, self.plain()))
        practice = self.call("POST", "/leagues/blef/practice", {"opponent": "ola"}, ala, 202)
        self.assertIn("house:fox", self.call("POST", "/leagues/blef/practice", {"opponent": "fox"}, ala, 400)["error"])
        form = {"Content-Type": "multipart/form-data; boundary=x"}
        self.assertIn("--data-binary", self.call("POST", "/leagues/blef/submissions", b"--x", ala, 400, form)["error"])
        self.call("POST", "/leagues/blef/rounds", {"repeat": 10**6}, boss, 202)
        self.assertIsNone(self.call("GET", "/leagues/blef/rounds")["rounds"][0]["secret"])
        for action in ("retry", "cancel", "restore", "annul"):
            self.call("POST", f"/leagues/blef/rounds/1/{action}", None, boss)
        self.call("POST", "/leagues/blef/rounds/1/accept", None, boss, 409)
        self.wait_until_idle()

        matches, page = [], {"next": 10**9}
        while page["next"]:
            page = self.call("GET", f"/leagues/blef/matches?limit=7&before={page['next']}")
            matches += page["matches"]
        self.assertEqual(matches[::-1], self.json("matches"))
        asked_for = [each for each in matches if (each["kind"], each["fixture"]) == ("practice", practice["fixture"])]
        self.assertEqual([each["bots"] for each in asked_for], [["Ala Żak", "ola"]] * 2)
        for seat, status in ((0, 200), (1, 400)):
            self.call("GET", f"/matches/{asked_for[1]['id']}/input?seat={seat}", token=ala, status=status)
        self.assertEqual(sum("house:timid" in match["bots"] for match in matches), 4)
        self.assertEqual(self.call("GET", "/leagues/blef/standings?ladder=1"), self.json("standings", "--ladder"))
        match = self.call("GET", "/leagues/blef/matches?ladder=1")["matches"][1]["id"]
        self.assertEqual(self.call("GET", f"/matches/{match}/log", token=boss), self.liga("log", match, "--json"))
        self.assertIn("psst", self.call("GET", f"/matches/{match}/stderr", token=ala))
        self.assertEqual(self.call("GET", f"/matches/{match}/stderr", token=ola), "")
        self.call("GET", f"/matches/{match}/stderr?bot=1", token=ola, status=403)
        self.assertIn("psst", self.call("GET", f"/submissions/{first['id']}/file", token=ala))
        for path in (f"/submissions/{first['id']}", f"/submissions/{first['id']}/file"):
            self.call("GET", path, token=ola, status=404)
            self.call("GET", path, status=401)
            self.call("GET", path, token=boss)
        self.assertEqual(len(self.call("GET", "/leagues/blef/submissions", token=ala)["submissions"]), 1)
        self.call("POST", f"/submissions/{first['id']}/use", token=ala)
        self.call("POST", "/leagues/blef/rounds", {}, ala, 403)
        for path in (
            "/leagues",
            "/leagues/BLEF",
            "/account",
            f"/matches/{match}",
            f"/matches/{match}/input",
            "/openapi.json",
        ):
            self.call("GET", path, token=ala)
        for path in ("/", "/healthz"):
            self.call("GET", path, prefix="")
        self.assertRegex(self.call("GET", "/metrics", prefix=""), r'(?s)liga_fixtures_total [1-9].*status="401"} 1')
        self.call("POST", "/account/password", {"password": PASSWORD, "new_password": "another one"}, ala, 201)
        self.call("DELETE", "/tokens/current", token=ola)
        for revoked in (ala, ola):
            self.call("GET", "/account", token=revoked, status=401)

        heard = b""
        while b'"status":"annulled"' not in heard:
            heard += events.recv(65536)
        needs_trouble = ("post", "/api/v1/leagues/{league}/rounds/{number}/accept")  # test_trouble.py calls it
        described = {(method, path) for path, methods in self.description["paths"].items() for method in methods}
        described -= self.course_routes()  # test_course_site.py calls those
        described -= {("get", "/api/v1/leagues/{league}/rounds/{number}/bracket")}  # test_cups.py calls it
        self.assertEqual(self.answered | {("get", "/api/v1/events"), needs_trouble}, described)

    def test_signing_up_needs_the_code_behind_a_proxy_and_takes_nobodys_name(self):
        self.liga("submit", "Wzór", self.plain())
        self.serve()
        self.sign_up("Żaneta")
        for name, status in (("z\u0307ANETA ", 409), ("wzór", 409), ("house:fox", 400), ("a\nb", 400), (7, 400)):
            self.call("POST", "/accounts", {"name": name, "password": PASSWORD}, status=status)
        self.call("POST", "/accounts", {"name": "short", "password": "1234"}, status=400)
        code = self.liga("account", "code").strip()
        for given, status in ((None, 403), ("wrong", 403), (code.upper(), 201)):
            self.call(
                "POST",
                "/accounts",
                {"name": "far", "password": PASSWORD, "join_code": given},
                status=status,
                headers={"X-Forwarded-For": "127.0.0.1"},
            )
        stored = b"".join(path.read_bytes() for path in Path("liga-data").iterdir())
        token = self.sign_up("last")
        self.assertTrue(b"$argon2id$" in stored and PASSWORD.encode() not in stored)
        self.assertNotIn(token.encode(), b"".join(path.read_bytes() for path in Path("liga-data").iterdir()))

    def test_a_class_comes_at_once_and_one_account_can_neither_flood_nor_guess(self):
        self.write("config/liga/languages.jsonc", '{"c": {"build": {"command": ["/bin/sleep", "99"]}}}')
        self.serve()
        bot = self.source("bot")
        with ThreadPoolExecutor(30) as pool:
            tokens = list(pool.map(self.sign_up, (f"pupil {i}" for i in range(30))))
            list(pool.map(lambda token: self.send(token, bot), tokens))
            wrong = {"name": "pupil 0", "password": "a wrong guess"}
            began = time.monotonic()
            guesses = list(pool.map(lambda _: self.call("POST", "/tokens", wrong, status=None), range(30)))
        checked = guesses.count(401)
        self.assertEqual(sorted(guesses), [401] * checked + [429] * (30 - checked))
        # Ten are checked at once, the next four within 15 seconds, and then one in each ten seconds.
        self.assertGreaterEqual(checked, 15)
        self.assertGreaterEqual(time.monotonic() - began, 15 + 10 * (checked - 14))
        self.call("POST", "/tokens", {"name": "pupil 1", "password": PASSWORD}, status=201)
        for status in (202, 202, 429):
            self.send(tokens[0], bot, status=status)
        self.assertGreater(int(self.headers["Retry-After"]), 0)

    def test_quotas_the_deadline_and_trying_only(self):
        self.liga("league", "set", "daily_versions=3", "daily_practice=1")
        self.serve()
        ala = self.sign_up("ala")
        first = self.verdict(ala, self.send(ala, self.plain()))
        self.assertTrue(self.verdict(ala, self.send(ala, self.plain()))["current"])
        tried = self.verdict(ala, self.send(ala, self.binary("two", "more = 2"), "&try_only=1"))
        self.assertFalse(tried["current"])
        self.assertTrue(self.call("POST", f"/submissions/{tried['id']}/use", token=ala)["current"])
        self.liga("league", "set", "deadline=now")
        late = self.verdict(ala, self.send(ala, self.binary("three", "more = 3")))
        self.assertEqual((late["status"], late["try_only"], late["current"]), ("admitted", True, False))
        self.call("POST", f"/submissions/{first['id']}/use", token=ala, status=403)
        self.send(ala, self.plain(), status=429)
        self.wait_until_idle()
        for status in (202, 429):
            self.call(
                "POST", "/leagues/blef/practice", {"opponent": "house:fox", "submission": late["id"]}, ala, status
            )

    def test_a_ladder_log_shows_only_ones_own_view_unless_the_league_opens_it(self):
        self.enter(1)
        self.serve()
        ala = self.sign_up("ala")
        self.verdict(ala, self.send(ala, self.plain()))
        self.wait_until_idle()
        match = self.json("matches", "--ladder")[0]["id"]
        self.call("GET", f"/matches/{match}/log", status=403)
        self.call("GET", f"/matches/{match}/log", token=self.sign_up("nosy"), status=403)
        header, view, _ = map(json.loads, self.call("GET", f"/matches/{match}/log", token=ala).splitlines())
        self.assertEqual(("key" in header, view["input"]), (False, self.liga("log", match, "--input", "ala")))
        self.liga("round", "start", "--repeat", 1)
        self.call("GET", f"/matches/{match}/log", status=403)
        self.liga("league", "set", "ladder_logs=open")
        self.assertIn('"key"', self.call("GET", f"/matches/{match}/log"))

    def test_bad_and_slow_clients_get_an_answer_and_delay_nobody(self):
        self.write("liga-data/liga.jsonc", '{"connections": 20, "idle_seconds": 2}')
        self.serve()
        upload = f"POST /api/v1/leagues/blef/submissions HTTP/1.1\r\nAuthorization: Bearer {self.sign_up('ala')}\r\n"
        for request, status in (
            (upload + f"Content-Length: {65 << 20}\r\n\r\n", 413),
            (upload + "Content-Length: 5\r\nExpect: 100-continue\r\n\r\n", 100),
            ("POST /api/v1/tokens HTTP/1.1\r\nContent-Length: 99999\r\n\r\n", 413),
            ("POST /api/v1/tokens HTTP/1.1\r\nContent-Length: 9000\r\n\r\n" + "[" * 9000, 400),
            (f"GET / HTTP/1.1\r\nA: {'a' * 20000}\r\n\r\n", 431),
            ("\x16\x03 hello\r\n\r\n", 400),
            ("GET /%zz HTTP/1.1\r\n\r\n", 400),
            ("GET /api/v1/leagues/żaba HTTP/1.1\r\n\r\n", 404),
            ("PUT /healthz HTTP/1.1\r\n\r\n", 405),
        ):
            with self.connect() as client:
                client.sendall(request.encode())
                self.assertEqual(client.recv(12), b"HTTP/1.1 %d" % status, request[:80])
        silent = [self.connect() for _ in range(60)]
        silent[-1].sendall(b"GET / HT")
        self.call("GET", "/healthz", prefix="")
        self.assertEqual(silent[-1].recv(1), b"")


class Accounts(DaemonCase):
    def test_a_class_is_imported_once_and_exported_for_marking(self):
        text = "Lista;;\r\nImię;Nazwisko;Klasa\r\nJan;Nowak;3b\r\nJan;Nowak;3b\r\n;;\r\n=Łucja;Żak;3a\r\n"
        first = ["account", "import", self.write("list.csv", text.encode("cp1250")), "--encoding=windows-1250"]
        self.liga(*first, "--output", "/nowhere/x", status=1)
        self.liga(*first, "--output", "passwords.csv")
        rows = list(csv.DictReader(io.StringIO(Path("passwords.csv").read_text("utf-8-sig"))))
        self.assertEqual([row["real_name"] for row in rows], ["Jan Nowak", "Jan Nowak", "'=Łucja Żak"])
        self.write("again.csv", text.encode("utf-16"))
        self.assertEqual(self.json("account", "import", "again.csv", "--encoding=utf-16"), [])
        self.serve()
        login = {"name": rows[1]["nickname"], "password": rows[1]["password"]}
        token = self.call("POST", "/tokens", login, status=201)["token"]
        self.verdict(token, self.send(token, self.plain()))
        self.liga("account", "rename", login["name"], "Sowa")
        marks = self.liga("account", "export", "--class", "3B").splitlines()
        self.assertEqual(marks[1:], ["Jan Nowak,3b,player1,0,0,,,", "Jan Nowak,3b,Sowa,1,1,1,0,active"])
        self.assertIn("Jan Nowak;3b;Sowa;1;1;1;0;active", self.liga("account", "export", "--semicolons"))
        self.liga("account", "export", "--class", "3x")
        self.assertIn("there is no class '3x'", self.said)
        self.liga("account", "import", self.write("more.csv", "Name\nOla Lis\n"), "--output=passwords.csv", status=1)
        self.assertIn("Nobody was added", self.said)
        self.liga("account", "disable", "sowa")
        self.call("GET", "/account", token=token, status=401)
        self.call("POST", "/tokens", {**login, "name": "Sowa"}, status=401)

    def test_a_real_name_stands_for_its_nickname_and_stays_private(self):
        self.liga("init", "--organiser", "boss")
        self.liga("account", "import", self.write("list.csv", "Name\nAla Kot\nJan Nowak\nJan Nowak\n"))
        self.assertEqual(self.json("submit", "kot ala", self.plain())["entrant"], "player1")
        self.liga("submit", "Jan Nowak", self.plain(), status=2)
        self.assertIn("player2, player3", self.said)
        self.liga("account", "reset", "Ala Kot", status=2)
        self.assertIn("did you mean 'player1'", self.said)
        self.liga("submit", "playr1", self.plain(), status=2)
        self.assertIn("the nearest is player1", self.said)
        self.liga("submit", "playr1", self.plain(), "--new")
        self.assertIn("new entrant", self.said)
        self.assertEqual([entrant["name"] for entrant in self.json("entrant", "list")], ["player1", "playr1"])

    def test_deleting_an_account_removes_its_data_and_keeps_the_others_results(self):
        self.liga("account", "add", "Kingfisher", "--real-name", "Zofia Zimorodek")
        source = "# Zofia Zimorodek\nimport sys\ninput()\nwhile True: print(input().split()[3], 0)\n"
        self.liga("submit", "kingfisher", self.write("Zimorodek.py", source))
        self.liga("submit", "bot0", self.plain(), "--new")
        self.liga("round", "start", "--repeat", 1)
        before = {row["name"]: row["points"] for row in self.json("standings")["rows"]}
        self.liga("account", "delete", "Kingfisher")
        after = {row["name"]: row["points"] for row in self.json("standings")["rows"]}
        self.assertEqual(after, {"bot0": before["bot0"], "deleted 1": before["Kingfisher"]})
        self.liga("submission", "show", 1, "--file", status=1)
        self.liga("verify")
        for path in [*Path("liga-data").iterdir(), *(self.home / ".cache").rglob("*.py")]:
            self.assertNotRegex(path.read_bytes(), b"Zimorodek|[Kk]ingfisher")
