"""The site without a browser: what it guards, and whether its pages add up."""
import html
import http.client
import json
import re
import shutil
import socket
import ssl
import subprocess
import unittest
import urllib.parse
from pathlib import Path

from browsing import Reader
from daemon import PASSWORD, DaemonCase
from support import ROOT, bot_source

HOSTILE = "<i>\"'&{{x}}[[y]]"


class SiteTest(DaemonCase):
    def setUp(self):
        super().setUp()
        self.liga("league", "set", "deals=20", "ladder_repeat=1", "repeat=2", "time_zone=Asia/Tokyo")
        self.serve()
        self.organiser()
        self.boss = Reader(self.port).sign_in("boss")

    def pupil(self, name, *code):
        reader = Reader(self.port).sign_up(name)
        reader.upload("/leagues/blef/send", "bot.c", bot_source(*code).encode())
        reader.submission = reader.path
        self.wait_for(lambda: "verdict admitted" in reader.request(reader.submission), "a verdict")
        return reader

    def test_every_link_leads_to_a_page_where_text_stays_text(self):
        self.pupil(
            HOSTILE,
            f"fputs({json.dumps(HOSTILE)}, stderr); if (mine > 1010 && mine < 1100) puts({json.dumps(HOSTILE)})",
        )
        self.enter(2)
        self.boss.post("/organiser", action="announce", announcement=HOSTILE, contact="a@b.example")
        self.liga("league", "create", HOSTILE)
        self.liga("round", "start", "--league", "blef")
        for language in ("en", "pl"):
            self.boss.language, kinds, waiting = language, set(), ["/"]
            while waiting:
                path = waiting.pop()
                kind = re.sub(r"\d+", "N", path)
                if kind in kinds or "lang=" in path:
                    continue
                kinds.add(kind)
                page = self.boss.request(path)
                self.assertEqual(self.boss.status, 200, path)
                if self.boss.headers.get_content_type() == "text/html":
                    self.assertNotIn("<i>", page, path)
                    self.assertNotRegex(page, r"(?i)style=|<script(?! type=\"module\" src)", path)
                    prose = re.sub(r"(?s)<(pre|code|textarea).*?</\1>|<[^>]*>", " ", page)
                    self.assertNotRegex(prose, r"\b(nav|setting|blef|status|series|fault|finish|empty)\.[a-z]", path)
                    self.assertIn("default-src 'none'", self.boss.headers["Content-Security-Policy"])
                    waiting += self.boss.links()
            self.assertGreater(len(kinds), 60)
        self.boss.request("/leagues/blef")
        self.assertIn(HOSTILE, self.boss.text())
        self.assertIn("JST", self.boss.text())

    def test_each_cell_of_the_cross_table_leads_to_its_matches(self):
        self.enter(3)
        self.liga("round", "start", "--seed", "cross")
        visitor = Reader(self.port)
        cells = re.findall(r'<a href="([^"]*against=[^"]*)"[^>]*>(\d+)', visitor.request("/leagues/blef/cross?round=1"))
        cells = [(visitor.resolve(link), int(points)) for link, points in cells]
        self.assertEqual(len(cells), 6)
        matches = {match["id"]: match for match in self.json("matches")}
        for link, points in cells:
            listed = [matches[int(n)] for n in re.findall(r'href="[./]*matches/(\d+)"', visitor.request(link))]
            name = f"bot{int(re.search(r'entrant=([0-9]+)', link)[1]) - 1}"
            self.assertEqual((len(listed), sum(m["points"][m["bots"].index(name)] for m in listed)), (4, points))

        for row in self.json("standings")["rows"]:
            rating = f"{round(row['rating']):+} ±{round(row['rating_error'])}".replace("-", "−").replace("+0", "0")
            for path in ("table", "charts", f"entrants/{int(row['name'][3]) + 1}"):
                visitor.request(f"/leagues/blef/{path}")
                self.assertIn(rating, visitor.text(), path)
            self.assertIn(
                rating.replace(" ±", ",").replace("−", "-").lstrip("+"), visitor.request("/leagues/blef/table.csv")
            )

    def test_the_class_list_knows_a_class_and_a_pupil_in_any_spelling(self):
        for nickname, name, school_class in (("a", "Ala Kot", "3b"), ("b", "kot ala", "3B"), ("c", "Ola Lis", "3 b")):
            self.liga("account", "add", nickname, "--real-name", name, "--class", school_class)
        page = self.boss.request("/leagues/blef/class")
        self.assertEqual(len(re.findall(r'/class\?class=|"\?class=', page)), 1)
        self.assertEqual(page.count("another account has this name"), 2)
        self.assertIn("Ola Lis,3 b,c,", self.boss.request("/leagues/blef/class.csv?class=3b"))
        self.boss.language = "pl"
        self.assertIn("Ola Lis;3 b;c;", self.boss.request("/leagues/blef/class.csv?class=3b"))

    def test_a_forged_form_does_nothing(self):
        self.assertRegex(Reader(self.port).sign_up("ala").last_cookie, "HttpOnly; SameSite=Lax")
        for headers, fields in (
            ({}, {"form_key": Reader(self.port).key()}),
            ({}, {"form_key": ""}),
            ({"Origin": "http://elsewhere.example"}, {}),
            ({"Sec-Fetch-Site": "cross-site"}, {}),
        ):
            self.boss.post("/organiser", headers, action="pause", **fields)
            self.assertEqual((self.boss.status, self.call("GET", "/queue")["paused"]), (403, False))
        self.boss.request("/api/v1/leagues/blef/rounds", "{}")
        self.assertEqual(self.boss.status, 401)
        self.boss.post("/organiser", action="pause")
        self.assertTrue(self.call("GET", "/queue")["paused"])
        for target in ("//elsewhere.example", "https://elsewhere.example", "/\\elsewhere.example"):
            reader = Reader(self.port)
            reader.post(f"/sign-in?next={target}", name="ala", password="correct horse")
            self.assertRegex(reader.path, r"^/($|[^/\\])")

    def test_what_is_private_is_for_its_owner_and_the_organiser(self):
        ala = self.pupil("ala", 'fputs("marzipan", stderr)')
        eve = self.pupil("eve")
        self.wait_until_idle()
        match = self.json("matches", "--ladder")[0]
        place, visitor = match["bots"].index("ala"), Reader(self.port)
        for path in (
            ala.submission,
            f"{ala.submission}/file",
            f"/matches/{match['id']}",
            f"/matches/{match['id']}/stderr?bot={place}",
        ):
            self.assertEqual(
                ["marzipan" in who.request(path) for who in (ala, self.boss, eve, visitor)], [1, 1, 0, 0], path
            )
        for path in (
            "/organiser",
            "/accounts/1",
            "/leagues/blef/class",
            "/leagues/blef/class.csv",
            "/leagues/blef/submissions",
        ):
            eve.request(path)
            self.assertEqual(eve.status, 403, path)
        eve.post(f"{ala.submission}/coach")
        self.assertEqual(eve.status, 404)

        self.liga("league", "set", "visitors=closed", "coach=off")
        for path in (
            "/",
            "/queue",
            "/leagues/blef/table",
            "/leagues/blef/table.csv",
            f"/matches/{match['id']}",
            f"/api/v1/matches/{match['id']}/log",
        ):
            self.assertNotRegex(visitor.request(path), r"\bala\b", path)
        self.call("GET", "/leagues/blef/standings", status=401)
        self.assertRegex(eve.request("/leagues/blef/table?ladder=1"), r"\bala\b")
        ala.post(f"{ala.submission}/coach")
        self.assertIn("no coach", ala.text())

    def test_the_curl_lines_work_as_they_stand(self):
        page = Reader(self.port).sign_up("ala").post("/account", action="token")
        send, table = map(html.unescape, re.findall(r'-line" class="wrapped">(.*?)</pre>', page, re.S))
        shutil.copy(ROOT / "bots/blef/starter.cpp", "bot.cpp")
        self.assertIn("id", json.loads(self.spawn(["sh", "-c", send]).communicate()[0]))
        self.wait_until_idle()
        self.assertIn(b'"rows"', self.spawn(["sh", "-c", table]).communicate()[0])

    def test_signing_out_and_a_new_password_end_sessions(self):
        here, there = Reader(self.port).sign_up("ala"), Reader(self.port).sign_in("ala")
        here.post("/account", action="password", password="correct horse", new_password="another horse")
        there.request("/account")
        self.assertEqual((here.path.split("?")[0], there.path.split("?")[0]), ("/account", "/sign-in"))
        there.cookies = dict(here.cookies)
        here.post("/account", action="sign_out")
        there.request("/account")
        self.assertIn("/sign-in", there.path)

    def test_a_refused_round_stays_friendly_and_a_refused_league_keeps_its_game(self):
        self.assertNotIn('name="friendly" checked', self.boss.request("/leagues/blef/rounds"))
        page = self.boss.submit("start", action="start", repeat=0, friendly="on")
        self.assertEqual(self.boss.status, 400)
        self.assertIn('name="friendly" checked', page)
        self.assertNotIn('name="each_friendly" checked', page)
        self.boss.request("/organiser")
        page = self.boss.submit("league", action="create", name=HOSTILE + "/", game="septica")
        self.assertEqual(self.boss.status, 400)
        self.assertEqual(re.findall(r'<option value="(\w+)" selected', page), ["septica"])
        self.assertEqual(self.boss.fields("league")["name"], HOSTILE + "/")
        self.assertNotIn("<i>", page)

    def test_an_old_tab_changes_only_the_fields_that_were_changed(self):
        rounds = "/leagues/blef/rounds"
        self.boss.post(rounds, action="schedule", at="2036-01-04T18:00", every="week")
        old = self.boss.fields("reschedule/1")
        self.boss.post(rounds, **{**old, "action": "reschedule", "skip": "2036-01-11"})
        self.boss.post(rounds, **{**old, "action": "reschedule", "until": "2036-06-01"})
        saved = self.boss.fields("reschedule/1")
        self.assertEqual((saved["skip"], saved["until"]), ("2036-01-11", "2036-06-01"))

        self.boss.request("/leagues/blef/settings")
        self.liga("league", "set", "visitors=closed", "season=best:3")
        self.boss.submit("settings", daily_versions=7)
        settings = self.json("league", "set")["settings"]
        self.assertEqual([settings[key] for key in ("visitors", "season", "daily_versions")], ["closed", "best:3", 7])

    def test_a_change_that_restarts_the_ladder_asks_first(self):
        self.enter(2)
        self.wait_until_idle()
        self.boss.request("/leagues/blef/settings")
        self.boss.submit("settings", deals=30)
        self.assertIn("its 1 played fixture leaves its table", self.boss.text())
        self.assertEqual(self.json("league", "set")["settings"]["deals"], 20)
        self.boss.submit("settings", confirmed="yes")
        self.assertEqual(self.json("league", "set")["settings"]["deals"], 30)

    def test_a_token_is_not_shown_again_to_the_next_person(self):
        self.boss.request("/account")
        form = urllib.parse.urlencode({**self.boss.fields("tokens"), "action": "token"})
        token = re.search(r"Bearer (\w{64})", self.boss.request("/account", form))[1]
        self.assertIn(token, self.boss.request("/account", form))
        self.boss.post("/account", action="sign_out")
        self.assertNotIn(token, self.boss.request("/account", form))
        self.assertIn("nothing was done", self.boss.text())

    def test_a_refusal_names_its_cause(self):
        ala = Reader(self.port).sign_up("ala")
        ala.post("/account", action="password", password="wrong one", new_password="another horse")
        self.assertIn("That is not your current password.", ala.text())
        self.liga("account", "disable", "ala")
        for password, words in (("correct horse", "has blocked this account"), ("wrong one", "password is wrong")):
            self.assertIn(words, ala.post("/sign-in", name="ala", password=password))
        page = self.boss.post("/organiser", {"Origin": "https://school.example"}, action="pause")
        self.assertIn("<code>public_url</code>", page)
        self.assertNotIn("`", page)

    def test_the_api_answers_in_the_language_that_is_asked_for(self):
        for language, words in (("en", "lacks|must be|nothing here|takes|no league"), ("pl", "[ąęłóśżź]|nie ma|albo")):
            reader = Reader(self.port, language)
            for path, body in (("tokens", "{}"), ("tokens", "[]"), ("nothing", None), ("leagues/x", None)):
                self.assertRegex(json.loads(reader.request(f"/api/v1/{path}", body))["error"], words)

    def test_the_api_gives_verdicts_and_faults_in_polish(self):
        self.pupil("ala", "if (mine > 1010 && mine < 1100) exit(3)")
        self.wait_until_idle()
        headers = {"Authorization": "Bearer " + self.call("POST", "/tokens", {"name": "ala", "password": PASSWORD},
                                                          status=201)["token"]}
        answers = []
        for language in ("en", "pl"):
            reader = Reader(self.port, language)
            verdict = json.loads(reader.request("/api/v1/submissions/1", headers=headers))
            faulted = json.loads(reader.request("/api/v1/leagues/blef/matches?faults=1", headers=headers))["matches"]
            answers.append((verdict["status"], verdict["message"], next(filter(None, faulted[0]["faults"]))))
        (status, _, english), (polish_status, message, polish) = answers
        self.assertEqual((polish_status, polish["kind"]), (status, english["kind"]))
        self.assertRegex(message, r"przeszedł.*\n.*\d,\d ms")
        self.assertNotEqual(polish["message"], english["message"])

    def test_two_classes_marks_have_two_names(self):
        names = set()
        for school_class in ("", "2a", "2b"):
            self.boss.request(f"/leagues/blef/class.csv?class={school_class}")
            names.add(self.boss.headers.get_filename())
        self.assertEqual(len(names), 3)

    def test_an_archived_league_offers_nothing_that_would_be_refused(self):
        pages = {"rounds": 'value="start"', "entrants": 'value="enter"', "send": "<textarea"}
        for is_offered in (True, False):
            for page, control in pages.items():
                self.assertEqual(control in self.boss.request("/leagues/blef/" + page), is_offered, page)
            self.boss.post("/leagues/blef/settings", action="archive")

    def test_an_organiser_runs_the_year(self):
        self.enter(3)
        rounds, entrants = "/leagues/blef/rounds", "/leagues/blef/entrants"
        self.boss.post(rounds, action="schedule", at="2036-01-04T18:00", every="week")
        self.assertEqual(self.call("GET", "/leagues/blef")["next_round_at"][:16], "2036-01-04T09:00")
        self.boss.submit("schedule", action="schedule", at="whenever")
        self.assertEqual(self.boss.status, 400)
        self.assertIn('value="whenever"', self.boss.page)
        for _ in range(2):
            self.boss.post(rounds, action="start", once="a double click")
        self.wait_until_idle()
        self.boss.post("/organiser", action="pause")
        self.boss.post(rounds, action="start", once="a later click")
        self.boss.post(rounds, action="cancel", round=2)
        self.boss.post(entrants, action="disqualify", entrant=1)
        self.assertEqual([row["matches"] for row in self.json("standings")["rows"]], [4, 4])
        self.boss.post(rounds, action="annul", round=1)
        self.assertEqual([each["status"] for each in self.json("round", "list")], ["annulled", "cancelled"])

        Reader(self.port).sign_up("ala")
        password = re.findall("<code>(.*?)</code>", self.boss.post("/accounts/2", action="reset"))[-1]
        self.call("POST", "/tokens", {"name": "ala", "password": password}, status=201)


@unittest.skipUnless(Path("/usr/sbin/nginx").exists(), "nginx is not installed")
class ProxyTest(DaemonCase):
    def start_proxy(self, port):
        """The example as it stands, but for its ports and paths."""
        key = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out chain.pem -subj /CN=liga"
        subprocess.run(
            ["openssl", *key.split(), "-addext", "subjectAltName=IP:127.0.0.1"], check=True, capture_output=True
        )
        site = (ROOT / "config/nginx.conf").read_text().replace("listen 443", f"listen 127.0.0.1:{port}")
        site = site.replace("127.0.0.1:8080", f"127.0.0.1:{self.port}").replace("/etc/ssl/liga", str(self.folder))
        folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        self.write(
            "nginx.conf",
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} {site} }}",
        )
        self.spawn(["/usr/sbin/nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"])
        self.wait_for(Path("pid").exists, "nginx")

    def test_pages_uploads_and_events_pass_under_a_prefix(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.write("site.jsonc", json.dumps({"public_url": f"https://127.0.0.1:{port}/liga"}))
        self.serve("--config", "site.jsonc")
        self.start_proxy(port)
        trust = ssl.create_default_context(cafile="chain.pem")
        reader = Reader(
            port, "pl", lambda: http.client.HTTPSConnection("127.0.0.1", port, timeout=30, context=trust), "/liga"
        )

        reader.post("/sign-up", name="ala", password="correct horse")
        self.assertEqual(reader.status, 403)
        reader.sign_up("ala", join_code=self.json("account", "code")["join_code"])
        self.assertRegex(reader.last_cookie, "Path=/liga/;.*Secure")
        for link in set(reader.links()):
            reader.request(link)
            self.assertEqual(reader.status, 200, link)

        events = reader.connect()
        self.addCleanup(events.close)
        events.request("GET", "/liga/api/v1/events")
        stream = events.getresponse()
        reader.upload("/leagues/blef/send", "bot.c", bot_source().encode() + b"// padding\n" * 200_000)
        self.assertEqual(reader.path, "/submissions/1")
        self.assertIn(b"event: change\n", iter(stream.readline, b""))
        self.assertIn(f"https://127.0.0.1:{port}/liga/api/v1/", reader.request("/account"))
