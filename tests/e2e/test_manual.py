"""The commands that the manual shows, and what is made from the commands' definitions."""
import os
import re
import shutil
import subprocess

from support import BUILD, ROOT, STARTERS, Case

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These run until they are stopped, or need another machine. The daemon's and the workers' tests start them.
ENDLESS = re.compile(r"liga (serve|worker)\b")


class Manual(Case):
    def test_the_commands_of_each_page_run_in_their_order(self):
        self.environment["PATH"] = f"{self.home}:/usr/bin:/bin"
        for page in PAGES:
            blocks = "".join(re.findall(r"```sh\n(.*?)```", page.read_text(), re.S))
            lines = [line.removeprefix("build/") for line in blocks.splitlines() if re.match(r"(build/)?liga ", line)]
            self.write(f"{page.stem}/3b.csv", "Name,Class\nAla Kot,3b\n")
            os.chdir(self.folder / page.stem)
            shutil.copytree(ROOT / "bots", "bots")
            for name, bot in (("mybot", "starter"), ("old", "timid"), ("new", "fox")):
                shutil.copy(STARTERS / f"{bot}.cpp", f"{name}.cpp")
            for line in (line for line in lines if not ENDLESS.match(line)):
                # With no terminal to ask at, init needs a name. A date in an example may have passed.
                line = re.sub(r"^liga init\b", "liga init --organiser=boss", re.sub(r"\b202\d-", "2036-", line))
                process = self.spawn(["bash", "-c", line])
                said = process.communicate(timeout=300)[1].decode()
                self.assertEqual(process.returncode, 0, f"{page.name}: {line}\n{said}")

    def test_the_tutorials_game_passes_its_check(self):
        page = (ROOT / "docs/adding-a-game.md").read_text()
        judge, bot, _ = re.findall(r"```python\n(.*?)```", page, re.S)
        self.liga("game", "new", "nim")
        self.write("nim/game.jsonc", re.search(r"```jsonc\n(.*?)```", page, re.S)[1])
        for path, text in (("judge.py", judge), ("starter.py", bot), ("bots/random_bot.py", bot)):
            self.write(f"nim/{path}", text)
        self.assertNotIn("note", self.liga("game", "check", "./nim"))

    def test_each_link_leads_somewhere(self):
        subprocess.run(["cmake", "--install", BUILD, "--prefix", "installed"], check=True, capture_output=True)
        installed = list(self.folder.glob("installed/share/doc/liga/**/*.md"))
        self.assertGreater(len(installed), len(PAGES))
        for page in PAGES + installed:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings])

    def test_the_manual_page_has_every_command_and_option(self):
        text = re.sub(r"\\&|\\f.|\\", "", self.liga("manual"))
        commands = re.findall(r"^  (\w+(?: \w+)?)  +[A-Z]", self.liga("--help"), re.M)
        self.assertIn("round start", commands)
        for command in commands:
            section = text.split(f".SS liga {command}\n")[1].split("\n.SS")[0]
            for option in set(re.findall(r"^  (--[\w-]+)", self.liga(*command.split(), "--help"), re.M)):
                self.assertIn(f".TP\n{option} ", section)

    def test_completion(self):
        self.write("completion", self.liga("completion"))
        for typed, offered in (
            ("liga wor", "worker workers"),
            ("liga --json round s", "start schedule"),
            ("liga round start --re", "--repeat"),
            ("liga demo --game h", "holdem"),
            ("liga match house : f", "fox"),
            ("liga match --game holdem house :", "starter caller rock equity"),
            ("liga match --game holdem --set small", "small_blind="),
            ("liga match --sandbox of", "off"),
            ("liga match my", ""),
        ):
            script = f'. ./completion; COMP_WORDS=({typed}); COMP_CWORD={typed.count(" ")}; _liga'
            printed = subprocess.check_output(["bash", "-c", script + '; echo "${COMPREPLY[*]}"'], text=True)
            self.assertEqual(printed.strip(), offered)

    def test_the_version_names_the_commit_and_the_formats(self):
        pattern = r"liga [\d.]+\ncommit \w+\ndatabase schema \d+\nlog format 1\nworker protocol .+\n"
        self.assertRegex(self.liga("--version"), pattern)
