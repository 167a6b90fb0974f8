"""Scores `liga similar` on public sets of labelled pairs. Usage: labelled_copies.py LIGA CONPLAG IR_PLAG

CONPLAG is a folder with train.csv, validation.csv and test.csv, and IR_PLAG one with the folders case-01 and so on.
docs/courses.md says where they come from.
"""
import csv
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

LIGA, CONPLAG, IR_PLAG = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
csv.field_size_limit(1 << 24)


def similarities(sources):
    """Compares {name: code} in one run, and gives the similarity of each pair of names."""
    folder = Path(tempfile.mkdtemp())
    for name, code in sources.items():
        (folder / f"{name}.java").write_text(code)
    pairs = json.loads(subprocess.check_output([LIGA, "similar", folder, "--json"]))["pairs"]
    shutil.rmtree(folder)
    return {frozenset((Path(pair["a"]).stem, Path(pair["b"]).stem)): pair["similarity"] for pair in pairs}


def measures(scored, threshold):
    """The F1.5, precision and recall of a list of (similarity, is a copy)."""
    right = sum(is_copy for score, is_copy in scored if score >= threshold)
    precision = right / max(sum(score >= threshold for score, _ in scored), 1)
    recall = right / sum(is_copy for _, is_copy in scored)
    return 3.25 * precision * recall / max(2.25 * precision + recall, 1e-9), precision, recall


def best_threshold(scored):
    return max({score for score, _ in scored}, key=lambda threshold: (measures(scored, threshold), threshold))


def area_under_roc(scored):
    copies, others = ([score for score, is_copy in scored if is_copy == wanted] for wanted in (True, False))
    return sum((one > other) + (one == other) / 2 for one in copies for other in others) / len(copies) / len(others)


def show(title, scored, threshold):
    print(f"{title}: {len(scored)} pairs, {sum(is_copy for _, is_copy in scored)} copies, threshold {threshold}, "
          + "F1.5 {:.3f}, precision {:.3f}, recall {:.3f}".format(*measures(scored, threshold))
          + f", area under ROC {area_under_roc(scored):.3f}")


def sources_in(rows):
    return {row[f"filename_{side}"]: row[f"code_{side}"] for row in rows for side in "12"}


def conplag():
    parts = {name: list(csv.DictReader((CONPLAG / f"{name}.csv").open())) for name in ("train", "validation", "test")}
    together = similarities(sources_in(sum(parts.values(), [])))
    for title, scores_of in (("all at once", lambda row: together),
                             ("pair by pair", lambda row: similarities(sources_in([row])))):
        scored = {
            name: [(scores_of(row).get(frozenset(sources_in([row])), 0), row["labels"] == "1") for row in rows]
            for name, rows in parts.items()
        }
        threshold = best_threshold(scored["train"])
        for names in (["train"], ["test"], ["validation", "test"]):
            show(f"ConPlag, {title}, {' and '.join(names)}", sum((scored[name] for name in names), []), threshold)


def show_ir_plag(title, scored):
    """`scored` has (name, similarity to the original) for each solution of each task."""
    labelled = {case: [(score, "non-plagiarized" not in name) for name, score in own] for case, own in scored.items()}
    # Each task is scored with the threshold that is best for the other six.
    margins = {}
    for case, own in scored.items():
        threshold = best_threshold(sum((pairs for other, pairs in labelled.items() if other != case), []))
        margins |= {name: (score - threshold, "non-plagiarized" not in name) for name, score in own}
    show(f"IR-Plag, {title}, less each task's threshold", list(margins.values()), 0)
    print(f"  calling every pair a copy: F1.5 {measures(margins.values(), -1)[0]:.3f}")
    for level in range(1, 7):
        pairs = [pair for name, pair in margins.items() if f"-L{level}-" in name or not pair[1]]
        print(f"  level {level} against the independent solutions: area under ROC {area_under_roc(pairs):.3f}")


def ir_plag():
    sources = {"-".join(path.relative_to(IR_PLAG).parent.parts): path.read_text(errors="replace")
               for path in sorted(IR_PLAG.rglob("*.java"))}
    together = similarities(sources)
    for title, is_alone in (("all at once", False), ("pair by pair", True)):
        scored = {}
        for name in (name for name in sources if not name.endswith("original")):
            pair = frozenset((name, f"{name[:7]}-original"))
            scores = similarities({each: sources[each] for each in pair}) if is_alone else together
            scored.setdefault(name[:7], []).append((name, scores.get(pair, 0)))
        show_ir_plag(title, scored)


conplag()
ir_plag()
