"""The judge of Connect Four. Liga writes it a line of JSON, and it answers with one, until it gives scores."""
import json
import random

ROWS, COLUMNS = 6, 7
DISCS = "xo"  # These are the discs of seat 0 and of seat 1.
board = [["."] * COLUMNS for _ in range(ROWS)]  # The top row comes first.


def open_columns() -> list[str]:
    """Returns the legal moves, spelled as a bot must spell them."""
    return [str(column + 1) for column in range(COLUMNS) if board[0][column] == "."]


def drop(seat: int, move: str) -> list[tuple[int, int]]:
    """Plays a legal move, and returns the cells of the longest line through the new disc, with that disc first."""
    column = int(move) - 1
    row = max(row for row in range(ROWS) if board[row][column] == ".")
    board[row][column] = DISCS[seat]
    lines = []
    for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
        line = [(row, column)]
        for way in 1, -1:
            r, c = row + way * down, column + way * right
            while 0 <= r < ROWS and 0 <= c < COLUMNS and board[r][c] == DISCS[seat]:
                line.append((r, c))
                r, c = r + way * down, c + way * right
        lines.append(line)
    return max(lines, key=len)


def seen_by(seat: int) -> str:
    """Returns the line that a bot reads. Its own discs are always x."""
    text = " ".join("".join(row) for row in board) + "\n"
    return text if seat == 0 else text.translate(str.maketrans("xo", "ox"))


def tell_liga(marks: list[tuple[int, int]], **message: object) -> None:
    """Writes one line to Liga, with a frame for the replay in which the marked cells stand out."""
    frame = {"board": ["".join(row) for row in board], "pieces": {"x": "red", "o": "yellow"},
             "look": "holes", "columns": "1234567", "marks": marks}
    print(json.dumps({**message, "frame": frame}), flush=True)


def main() -> None:
    start = json.loads(input())
    chance = random.Random(start["seed"])  # All chance comes from the seed, so that a match can be verified.
    seat = 0
    for _ in range(start["settings"]["opening"]):
        drop(seat, chance.choice(open_columns()))
        seat = 1 - seat

    line: list[tuple[int, int]] = []
    while moves := open_columns():
        tell_liga(line[:1], send={seat: seen_by(seat)}, ask=[{"seat": seat, "choices": moves}])
        # If the bot crashes or is late, Liga ends the match itself, so there is always a reply here.
        move = json.loads(input())["replies"][str(seat)][0].strip()
        # A reply may be any text at all, so it is compared with the legal moves before it is used.
        if move not in moves:
            why = f"expected one of the columns {', '.join(moves)}, but got {move[:20]!r}"
            return tell_liga([], foul={seat: why}, scores=[0, 1] if seat == 0 else [1, 0])
        line = drop(seat, move)
        if len(line) >= 4:
            return tell_liga(line, scores=[1, 0] if seat == 0 else [0, 1])
        seat = 1 - seat
    tell_liga(line[:1], scores=[0.5, 0.5])


if __name__ == "__main__":
    main()
