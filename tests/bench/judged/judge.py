"""A judge with no rules. It asks two seats in turn for a line, and draws a small board each time."""
import json

start = json.loads(input())
reply = "0"
for turn in range(start["settings"]["turns"]):
    seat = turn % 2
    frame = {"board": ["x.o", ".x.", "o.."], "text": reply}
    print(json.dumps({"send": {seat: f"{turn}\n"}, "ask": [{"seat": seat}], "frame": frame}), flush=True)
    reply = json.loads(input())["replies"][str(seat)][0]
print(json.dumps({"scores": [0, 0]}), flush=True)
