"""Projects as their authors keep them, with tests, tools, packages, data and build files."""
import io
import json
import os
import subprocess
import zipfile
from pathlib import Path

from support import STARTERS, Case

PYTHON = """import sys
def play(bid):
    input()
    for line in sys.stdin:
        print(line.split()[3], bid, flush=True)
"""
CPP = (STARTERS / "starter.cpp").read_text()
RUST = (STARTERS / "starter.rs").read_text()
GO = (STARTERS / "starter.go").read_text()
JAVASCRIPT = (STARTERS / "starter.js").read_text()
CSHARP = (STARTERS / "starter.cs").read_text()
PASCAL = (STARTERS / "starter.pas").read_text()


def java(name, first="", package=""):
    return f"""{package}
        public class {name} {{
          public static void main(String[] words) throws Exception {{
            {first};
            java.util.Scanner lines = new java.util.Scanner(System.in);
            for (lines.nextLine(); lines.hasNextLine();) System.out.println(lines.nextLine().split(" ")[3] + " 0");
          }}
        }}"""


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return content.getvalue()


class ProjectCase(Case):
    def verdict(self, files, *flags, status=0):
        return self.json("check", self.write("project.zip", zipped(files)), *flags, status=status)

    def expect(self, files, start, left_out=None):
        """The project is admitted, and its verdict names the start and exactly these other files."""
        verdict = self.verdict(files)
        self.assertRegex(verdict["message"], f"It starts from {start}[.,]")
        last = verdict["message"].splitlines()[-1]
        self.assertEqual(last if last.startswith("Left out") else None, left_out and f"Left out: {left_out}.")
        return verdict


class Python(ProjectCase):
    def test_a_test_and_a_trainer_are_not_the_bot(self):
        self.expect({"agent.py": PYTHON + "if __name__ == '__main__':\n    play(0)\n",
                     "train.py": "import agent\nif __name__ == '__main__':\n    print('trained')\n",
                     "test_agent.py": "import unittest, agent\nunittest.main()\n"}, "agent.py", "test_agent.py")

    def test_a_package_imports_from_itself(self):
        for line in ("from .rules import play", "from mine.rules import play"):
            self.expect({"mine/__init__.py": "", "mine/rules.py": PYTHON, "mine/__main__.py": line + "\nplay(0)\n"},
                        "mine/__main__.py")

    def test_data_is_found_by_each_usual_path(self):
        for path in ("'src/bid.txt'", "'bid.txt'", "os.path.dirname(__file__) + '/bid.txt'"):
            self.expect({"src/main.py": f"import os\n{PYTHON}play(open({path}).read())\n", "src/bid.txt": "0"},
                        "src/main.py")

    def test_a_real_doubt_is_refused_until_the_project_says(self):
        files = {"old.py": PYTHON + "play('x')\n", "new.py": PYTHON + "play(0)\n", "notes/a.txt": ""}
        self.assertRegex(self.verdict(files, status=1)["message"], "new.py, old.py.*bot.jsonc")
        said = '{"entry": "new.py", // the good one\n"leave_out": ["old.py", "notes"]}'
        self.expect({**files, "bot.jsonc": said}, "new.py", "notes/, old.py")

    def test_a_project_file_with_the_wrong_ending_is_pointed_out(self):
        verdict = self.verdict({"main.py": PYTHON + "play(0)\n", "bot.json": '{"entry": "main.py"}'})
        self.assertIn("name it bot.jsonc", verdict["warnings"][0])

    def test_a_mistake_in_the_project_file_is_named(self):
        for said, cause in (('{"entry": "mian.py"}', "main.py"), ('{"enty": "a"}', "entry"),
                            ('{"entry": 1}', "strings"),
                            ("{", "line 1"), ('{"language": "cobol"}', "cobol"), ('{"flags": ["-O"]}', "Remove them"),
                            ('{"entry": "../../etc/passwd"}', "passwd")):
            with self.subTest(said):
                message = self.verdict({"main.py": PYTHON, "bot.jsonc": said}, status=1)["message"]
                self.assertRegex(message, f"(?s)bot.jsonc.*{cause}")


class Java(ProjectCase):
    def jar(self, name, source, manifest=""):
        subprocess.run(["javac", self.write(f"{name}.java", source)], check=True)
        return zipped({"META-INF/MANIFEST.MF": f"Manifest-Version: 1.0\r\n{manifest}\r\n",
                       f"{name}.class": Path(f"{name}.class").read_bytes()})

    def test_maven_has_resources_and_tests(self):
        reads = 'Player.class.getResourceAsStream("/bid.txt").read(); new java.io.FileReader("table.txt").read()'
        self.expect({"pom.xml": "<project/>", "src/main/java/pl/Player.java": java("Player", reads, "package pl;"),
                     "src/main/resources/bid.txt": "0", "table.txt": "0", "target/classes/pl/Player.class": "old",
                     "src/test/java/pl/PlayerTest.java": "package pl; import org.junit.Test; class PlayerTest {}"},
                    "src/main/java/pl/Player.java", "src/test/, target/")

    def test_a_library_jar_is_on_the_class_path(self):
        library = self.jar("Dice", "public class Dice { public static void roll() {} }")
        self.expect({"src/Player.java": java("Player", "Dice.roll()"), "lib/dice.jar": library}, "src/Player.java")

    def test_a_runnable_jar_plays_and_another_is_explained(self):
        jar = self.write("mine.jar", self.jar("Player", java("Player"), "Main-Class: Player\r\n"))
        self.assertIn("It starts from mine.jar", self.json("check", jar)["message"])
        jar = self.write("mine.jar", self.jar("Player", java("Player")))
        self.assertIn("Main-Class", self.json("check", jar, status=1)["message"])


class CMake(ProjectCase):
    FILES = {"src/main.cpp": "#ifndef BOLD\n#error BOLD is not defined\n#endif\n" + CPP,
             "tests/check.cpp": "#include <no_such_framework.h>\nint main() {}\n"}

    def test_definitions_count_and_tests_are_not_built(self):
        lists = """cmake_minimum_required(VERSION 3.99)
            project(mine CXX)
            find_package(NoSuchFramework REQUIRED)
            add_executable(player src/main.cpp)
            target_compile_definitions(player PRIVATE BOLD)
            add_executable(check tests/check.cpp)
            target_link_libraries(check NoSuchFramework::main)"""
        verdict = self.expect({**self.FILES, "CMakeLists.txt": lists}, "src/main.cpp", "tests/")
        self.assertIn("as its CMakeLists.txt says", verdict["message"])

    def test_flags_come_from_the_project_file_and_a_broken_list_is_told(self):
        self.assertIn("BOLD is not defined", self.verdict(self.FILES, status=1)["message"])
        verdict = self.verdict({**self.FILES, "bot.jsonc": '{"flags": ["-DBOLD"]}', "CMakeLists.txt": "nonsense()"})
        self.assertRegex(verdict["warnings"][0], "(?s)CMakeLists.txt could not be used.*nonsense")

    def test_names_in_a_dos_code_page_are_matched(self):
        content = zipped({"main.cpp": '#include "żółw.h"\n' + CPP, "XXXw.h": ""})
        self.liga("check", self.write("dos.zip", content.replace(b"XXXw.h", "żółw.h".encode("cp852"))))
        self.assertIn("is admitted", self.printed.decode())


class OtherLayouts(ProjectCase):
    def test_cargo_builds_a_library_and_its_program(self):
        manifest = '[package]\nname = "mine"\nversion = "0.1.0"\nedition = "2024"\n[dev-dependencies]\nquick = "1"\n'
        verdict = self.expect({"Cargo.toml": manifest, "src/lib.rs": "pub struct Hand;\n", "target/debug/old": "old",
                               "src/main.rs": RUST + "\npub use mine::Hand;\n", "tests/hand.rs": "use quick;\n"},
                              "src/main.rs", "target/, tests/")
        self.assertIn("as its Cargo.toml says", verdict["message"])

    def test_a_crate_from_the_network_is_explained(self):
        manifest = '[package]\nname = "mine"\nversion = "0.1.0"\n[dependencies]\nno_dice = "1"\n'
        verdict = self.verdict({"Cargo.toml": manifest, "src/main.rs": "use no_dice::roll;\n" + RUST}, status=1)
        self.assertRegex(verdict["message"], "(?s)no_dice.*Nothing can be downloaded")

    def test_a_go_module_has_packages_and_tools(self):
        self.expect({"go.mod": "module example.org/mine\ngo 1.99.1\n", "hand/hand.go": "package hand\n",
                     "cmd/player/main.go": GO.replace("import (", 'import (\n_ "example.org/mine/hand"'),
                     "cmd/train/main.go": "package main\nfunc main() {}\n", "hand/hand_test.go": "package hand\n"},
                    "cmd/player/main.go", "cmd/train/, hand/hand_test.go")

    def test_node_starts_what_its_package_names(self):
        self.expect({"package.json": json.dumps({"main": "src/player.js"}), "src/hand.js": "", "tune.js": "",
                     "src/player.js": 'require("./hand");\n' + JAVASCRIPT,
                     "node_modules/dice/index.js": "", "test/hand.test.js": ""}, "src/player.js", "node_modules, test/")

    def test_a_visual_studio_project_is_built_without_its_products(self):
        self.expect({"Mine/Program.cs": CSHARP, "Mine/obj/Debug/Info.cs": "[assembly: No]", "Mine/Mine.csproj": "",
                     "Mine.Tests/HandTests.cs": "using Xunit;"}, "Mine/Program.cs",
                    "Mine.Tests/, Mine/Mine.csproj, Mine/obj/")

    def test_pascal_finds_a_unit_in_another_folder(self):
        self.expect({"player.lpr": PASCAL.replace("uses ", "uses Hand, "), "backup/player.lpr": PASCAL,
                     "units/hand.pas": "unit Hand;\ninterface\nimplementation\nend.\n"}, "player.lpr", "backup/")


class SharedUploads(Case):
    def test_each_upload_gets_its_verdict(self):
        folder = Path(os.environ.get("LIGA_TEST_DATA", "missing"), "uploads")
        if not folder.is_dir():
            self.skipTest("LIGA_TEST_DATA names no folder of uploads")
        for path in sorted(folder.glob("*.zip")):
            with self.subTest(path.name):
                is_broken = "error" in path.name
                game = "holdem" if path.name.startswith("holdem") else "blef"
                verdict = self.json("check", path, "--game", game, status=int(is_broken))
                self.assertIn("int n = missing;" if is_broken else "It starts from", verdict["message"])
