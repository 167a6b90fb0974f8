"""Fails if the includes inside a module run in a circle, among its folders or among its files. Usage: layers.py

CMake keeps the modules themselves in order. A header and the source of the same name count as one file.
"""
import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def includes_within(module: str) -> dict[Path, set[Path]]:
    """Gives the module's files that each of its files includes. Paths start at the module and have no suffix."""
    private, public = ROOT / "src" / module, ROOT / "include/liga" / module
    graph: dict[Path, set[Path]] = defaultdict(set)
    for base in (private, public):
        for file in base.rglob("*.[ch]pp"):
            own = file.relative_to(base)
            for name in re.findall(r'^#include "(.*)"', file.read_text(), re.M):
                if name.startswith(f"liga/{module}/"):
                    other = Path(name).relative_to(f"liga/{module}")
                elif name.startswith("liga/"):
                    continue
                else:
                    other = own.parent / name if (file.parent / name).exists() else Path(name)
                graph[own.with_suffix("")].add(other.with_suffix(""))
    return graph


def by_folder(files: dict[Path, set[Path]]) -> dict[Path, set[Path]]:
    folders: dict[Path, set[Path]] = defaultdict(set)
    for file, included in files.items():
        folders[file.parent] |= {other.parent for other in included}
    return folders


def circle_in(graph: dict[Path, set[Path]]) -> list[Path]:
    try:
        TopologicalSorter({node: others - {node} for node, others in graph.items()}).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def main() -> int:
    circles = 0
    for module in sorted(path.name for path in (ROOT / "src").iterdir() if path.is_dir()):
        files = includes_within(module)
        for circle in filter(None, (circle_in(files), circle_in(by_folder(files)))):
            print(f"{module}: " + " includes ".join(map(str, circle)))
            circles += 1
    return 1 if circles else 0


if __name__ == "__main__":
    sys.exit(main())
