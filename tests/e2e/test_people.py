"""Class lists, first passwords and corrections, on the command line and on the site."""
import html
import json
import re
import sqlite3
import tarfile
import urllib.parse
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from browsing import Reader
from daemon import PASSWORD, DaemonCase
from support import ROOT, bot_source

IMPORT = "/leagues/blef/class/import"


class PeopleCase(DaemonCase):
    def pupils(self):
        accounts = self.json("account", "list")
        return [(each["name"], each["real_name"], each["class"]) for each in accounts if each["role"] == "contestant"]

    def take(self, text, *flags, **options):
        return self.liga("account", "import", self.write("list.csv", text), *flags, **options)


class Commands(PeopleCase):
    def test_a_dry_run_shows_the_plan_and_keeps_nothing(self):
        text = "Nazwisko;Imię;Grupa;Klasa;Login\nWiśniewski;Jan;1;3b;jw\nWychowawca: Anna Nowak\n".encode("iso-8859-2")
        self.take(text, status=1)
        self.assertRegex(self.said, "line 1 .* --encoding")
        plan = self.take(text, "--encoding=iso-8859-2", "--dry-run")
        for pattern in (r"Grupa +unread", r"Login +unread", r"2 +new +Jan Wiśniewski +3b +player1", "Row 3 is not"):
            self.assertRegex(plan, pattern)
        plan = json.loads(self.take(text, "--encoding=iso-8859-2", "--dry-run", "--column=Login=id", "--json"))
        self.assertEqual(plan["rows"][0]["after"]["student_id"], "jw")
        self.assertFalse(Path("liga-data").exists())

    def test_a_question_stops_the_import_and_says_how_to_answer(self):
        self.take("Name,Class\nAla Kot,3b\nOla Lis,3b\nJan Kowalsky,3b\n")
        before, moved = self.pupils(), "Name,Class\nAla Kot,4b\nOla Lis,4b\nJan Kowalski,4b\n"
        self.take(moved, status=1)
        answers = [f"--answer={answer}" for answer in re.findall(r"^  --answer (\S+=same)", self.said, re.M)]
        self.assertEqual(answers, ["--answer=3b:4b=same", "--answer=4=same"])
        self.assertEqual(self.pupils(), before)
        for changed in (3, 0):
            self.take(moved, *answers)
            self.assertIn(f"Added 0 and changed {changed}", self.said)
        self.assertEqual(self.pupils()[2], ("player3", "Jan Kowalski", "4b"))

    def test_a_program_sent_under_a_wrong_name_reaches_its_pupil(self):
        self.take("Student ID,Name\n12,Łukasz Żółć\n")
        self.liga("submit", "Lukasz Zolc", self.plain(), status=2)
        self.assertIn("Łukasz Żółć (player1)", self.said)
        self.liga("submit", "Lukasz Zolc", self.write("broken.c", "int main( {"), "--new", status=1)
        self.assertEqual(self.json("entrant", "list"), [])
        self.liga("submit", "Lukasz Zolc", self.plain(), "--new")
        self.liga("account", "merge", "Lukasz Zolc", "Łukasz Żółć")
        self.liga("account", "edit", "12", "--class", "4b")
        self.assertEqual(self.liga("account", "export").splitlines()[1], "Łukasz Żółć,4b,player1,1,1,1,0,active,12")
        self.assertEqual([each["name"] for each in self.json("account", "slips", "--class=4b")], ["player1"])

    def test_a_deleted_pupil_is_not_named_in_the_note_on_a_copy(self):
        self.liga("account", "add", "Kingfisher")
        self.liga("submit", "Kingfisher", self.write("a.c", bot_source("bid += top")))
        self.assertIn("Kingfisher has sent the same source", self.json("submit", "ola", "a.c")["warnings"][0])
        self.liga("account", "rename", "Kingfisher", "Halcyon")
        self.assertIn("Halcyon has sent the same source", self.liga("submission", "show", 2))
        self.liga("account", "delete", "Halcyon")
        self.assertEqual(self.json("submission", "show", 2)["warnings"], [])
        self.liga("backup", "backup")
        self.liga("restore", "backup", "--data=restored")
        for path in [*Path("liga-data").iterdir(), *Path("restored").iterdir()]:
            self.assertNotRegex(path.read_bytes(), b"(?i)kingfisher|halcyon")

    def test_deleting_reaches_what_a_merge_left_in_a_round(self):
        self.liga("league", "set", "deals=2", "ladder_repeat=0")
        for name in ("first", "second"):
            self.liga("account", "add", name)
            self.liga("submit", name, self.binary(name, f'fputs("{name}", stderr)'))
        self.liga("round", "start", "--repeat=1")
        self.liga("account", "merge", "first", "second")
        with closing(sqlite3.connect("liga-data/liga.db", isolation_level=None)) as stored:
            self.assertEqual(stored.execute("select count(*) from standard_errors").fetchall(), [(4,)])
            self.liga("account", "delete", "second")
            self.assertEqual(stored.execute("select count(*) from standard_errors").fetchall(), [(0,)])

    def test_the_pupils_and_notes_of_schema_5_are_upgraded(self):
        with tarfile.open(ROOT / "tests/releases/0.1.0.tar.xz") as archive:
            archive.extractall()
        note = {"code": "likeness.entrant", "arguments": {"name": "Kingfisher"}}
        with closing(sqlite3.connect("liga-data/liga.db", isolation_level=None)) as old:
            old.execute("update submissions set notes = ? where id = 2", [json.dumps([note, note])])
            old.execute("update accounts set real_name = 'Łucja Żak', import_key = 'a' where name = 'Łucja'")
            old.execute(
                "insert into accounts (name, name_key, role, password_hash, real_name, class, import_key, created_at) "
                "values ('player1', 'player1', 'contestant', '', 'Ala Kot', '3b', 'b', 0)"
            )
        self.assertEqual(re.findall(r"(\w+) has sent the same source", self.liga("submission", "show", 2)), ["Łucja"])
        self.assertEqual(self.json("account", "import", self.write("list.csv", "ID,Name,Class\n1,Ala Kot,3b\n")), [])
        renewed = self.json("account", "slips")
        self.assertEqual([(each["name"], each["student_id"]) for each in renewed], [("player1", "1")])


class Pages(PeopleCase):
    def setUp(self):
        super().setUp()
        self.serve()
        self.organiser()
        self.boss = Reader(self.port).sign_in("boss")

    def hidden(self):
        """The hidden fields of the page that the organiser has open."""
        found = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', self.boss.page)
        return {name: html.unescape(value) for name, value in found}

    def slips(self, page):
        return dict(re.findall(r"<code>([^<]*)</code></dd><dt>[^<]*</dt><dd><code>([^<]*)</code>", page))

    def test_the_encoding_and_the_columns_are_chosen_beside_the_plan(self):
        self.boss.upload(IMPORT, "list.csv", "Name;Klasse;Login\nSøren <b>;1a;s.p\n".encode("cp1252"))
        self.assertIn("Line 2 of the list is not text", self.boss.text())
        self.boss.post(IMPORT, **self.hidden(), encoding="windows-1252")
        self.assertIn("Søren &lt;b&gt;", self.boss.page)
        choices = {"encoding": "windows-1252", "column.2": "class"}
        self.boss.post(IMPORT, **self.hidden(), **choices, action="apply")
        self.assertIn("no longer the one that you saw", self.boss.text())
        self.assertEqual(self.pupils(), [])
        self.boss.post(IMPORT, **self.hidden(), **choices, action="apply")
        self.assertEqual(self.pupils(), [("player1", "Søren <b>", "1a")])

    def test_a_double_click_and_a_reload_show_the_same_slips(self):
        pasted = "Name\tClass\n" + "".join(f"Pupil {number}\t3b\n" for number in range(51))
        self.boss.post(IMPORT, list=pasted)
        body = urllib.parse.urlencode({**self.hidden(), "action": "apply"})
        self.boss.post(IMPORT, list=pasted)
        second_tab = self.hidden()
        clicks = [Reader(self.port), Reader(self.port)]
        for click in clicks:
            click.cookies = dict(self.boss.cookies)
        with ThreadPoolExecutor() as pool:
            first, second = pool.map(lambda click: self.slips(click.request(IMPORT, body)), clicks)
        self.assertEqual((len(first), second), (51, first))
        self.assertEqual(self.slips(self.boss.request(clicks[0].path)), first)
        self.assertEqual(self.slips(Reader(self.port).sign_in("boss").request(clicks[0].path)), {})
        self.boss.post(IMPORT, **second_tab, action="apply")
        self.assertIn("The same: 51", self.boss.text())
        self.assertEqual(len(self.pupils()), 51)

        pupil = Reader(self.port)
        pupil.post("/sign-in", name="player51", password=first["player51"])
        pupil.post("/account", action="password", password=first["player51"], new_password=PASSWORD)
        renewed = self.slips(self.boss.post("/leagues/blef/class", action="renew"))
        self.assertEqual(set(first) - set(renewed), {"player51"})
        Reader(self.port).sign_in("player51")
        self.assertEqual(self.slips(self.boss.request(clicks[0].path)), {})

    def test_more_questions_than_a_page_holds_are_all_answered(self):
        def listing(ending):
            return "Name\tClass\n" + "".join(f"{f'{number:03}' * 3} Kowalsk{ending}\t3b\n" for number in range(105))

        self.take(listing("y"))
        self.boss.post(IMPORT, list=listing("i"))
        for still_open in (5, 0):
            chosen = dict(re.findall(r'name="(answer\.\d+)" value="(\d+=same)"', self.boss.page))
            self.boss.post(IMPORT, **self.hidden(), **chosen)
            self.assertIn(f"To decide: {still_open}.", self.boss.text())
        ticked = dict(re.findall(r'name="(answer\.\d+)" value="([^"]*)" checked', self.boss.page))
        self.boss.post(IMPORT, **self.hidden(), **ticked, action="apply")
        self.assertEqual([name.split()[1] for _, name, _ in self.pupils()], ["Kowalski"] * 105)

    def test_a_pupil_is_edited_and_merged(self):
        self.take("Name,Class\nAla Kot,3b\n")
        Reader(self.port).sign_up("Sowa")
        self.boss.request("/accounts/2")
        self.liga("account", "edit", "player1", "--class=4b")
        self.boss.submit("details", action="edit", real_name="Ala Kotowska")
        self.assertIn('<option value="player1">Ala Kotowska, 4b, player1', self.boss.request("/accounts/3"))
        form = {**self.hidden(), "action": "merge", "from": "player1"}
        for _ in range(2):
            self.boss.post("/accounts/3", **form)
            self.assertIn("The duplicate is merged into this account", self.boss.text())
        self.assertEqual(self.pupils(), [("Sowa", "Ala Kotowska", "4b")])

    def test_a_slip_has_an_address_that_pupils_can_reach_or_none(self):
        page = self.boss.post("/leagues/blef/class", action="add", name="ala")
        self.assertIn("no other machine can reach this site", page)
        self.assertNotRegex(page, "localhost|127.0.0.1")
        proxy = {"X-Forwarded-For": "192.0.2.7"}
        self.assertIn("Set <code>public_url", self.boss.request(self.boss.path, headers=proxy))
        page = self.boss.request(self.boss.path, headers={**proxy, "Host": "liga.school.example"})
        self.assertIn("<dd>http://liga.school.example/</dd>", page)

        self.daemon.terminate()
        self.daemon.wait()
        with open("daemon.log", "w") as log:
            self.start("serve", "--listen", "0.0.0.0:0", stderr=log)
        port = int(self.wait_for(lambda: re.search(r"http://\S+:(\d+)", self.log()), "the daemon")[1])
        page = Reader(port).sign_in("boss").post("/leagues/blef/class", action="add", name="ola")
        # A machine with no network has no address to give.
        self.assertRegex(page, rf"<dd>http://(?!127\.|0\.)[\d.]+:{port}/</dd>|no other machine can reach")
