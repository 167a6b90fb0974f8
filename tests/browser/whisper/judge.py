"""The judge of the browser tests' game. Each seat is sent a secret in each turn, and scores a point for each "yes"."""
import json

start = json.loads(input())
seats, settings = range(start["seats"]), start["settings"]
scores = [0 for _ in seats]


def tell_liga(turn: int, **message: object) -> None:
    frames = {"string": f"turn {turn}\n  <b>{{seat0}}</b> hears secret-all",
              "json": {"turn": turn, "of": ["secret-all"]}}
    if settings["picture"] in frames:
        message.update(frame=frames[settings["picture"]], views={0: f"view-0 of turn {turn}"})
    print(json.dumps(message), flush=True)


for turn in range(1, settings["whispers"] + 1):
    tell_liga(turn, send={seat: f"secret-{seat}-{turn}\n" for seat in seats},
              ask=[{"seat": seat, "lines": 2} if settings["twice"] else {"seat": seat, "choices": ["yes", "no"]}
                   for seat in seats])
    replies = json.loads(input())["replies"]
    if settings["broken"]:
        raise RuntimeError("the judge has <lost> count")
    if fouls := {seat: "say yes or no" for seat, lines in replies.items() if set(lines) - {"yes", "no"}}:
        tell_liga(turn, foul=fouls, scores=scores)
        break
    for seat, lines in replies.items():
        scores[int(seat)] += lines.count("yes")
else:
    tell_liga(settings["whispers"] + 1, scores=scores, export="secret-all\n")
