"""Looks one move ahead. It takes what is offered, keeps its pieces safe, and closes in on the king.

The judge lists the legal moves, so this bot needs to know only which piece bears on which square.
"""
import os
import random
import sys

random.seed(os.environ.get("LIGA_SEED"))

Square = tuple[int, int]
Board = dict[Square, str]  # It holds only the squares that have a piece.
WORTH = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 100}


def bears_on(board: Board, origin: Square, target: Square) -> bool:
    piece = board[origin]
    kind, files, ranks = piece.lower(), target[0] - origin[0], target[1] - origin[1]
    length = max(abs(files), abs(ranks))
    if kind == "p":
        return abs(files) == 1 and ranks == (1 if piece == "P" else -1)
    if kind == "n":
        return abs(files * ranks) == 2
    if kind == "k" or length == 0:
        return length == 1
    if not (kind != "b" and files * ranks == 0 or kind != "r" and abs(files) == abs(ranks)):
        return False
    return all((origin[0] + files * i // length, origin[1] + ranks * i // length) not in board
               for i in range(1, length))


def loss_on(board: Board, target: Square, mine: list[Square], theirs: list[Square]) -> int:
    """Returns what the opponent gains by taking this piece with the cheapest attacker."""
    worth = WORTH[board[target].lower()]
    attackers = [WORTH[board[origin].lower()] for origin in theirs if bears_on(board, origin, target)]
    if not attackers:
        return 0
    is_defended = any(bears_on(board, origin, target) for origin in mine)
    return max(0, worth - min(attackers)) if is_defended else worth


def merit(before: Board, move: str, san: str) -> float:
    if san.endswith("#"):
        return 1000
    origin, target = ((ord(move[i]) - ord("a"), int(move[i + 1]) - 1) for i in (0, 2))
    board = dict(before)
    piece = board.pop(origin)
    is_white = piece.isupper()
    board[target] = (move[4].upper() if is_white else move[4]) if len(move) == 5 else piece
    mine = [square for square in board if board[square].isupper() == is_white]
    theirs = [square for square in board if board[square].isupper() != is_white]
    gain = WORTH.get(before.get(target, "").lower(), 0) + WORTH[board[target].lower()] - WORTH[piece.lower()]
    loss = max(loss_on(board, square, mine, theirs) for square in mine)

    king = next(square for square in theirs if board[square].lower() == "k")
    approach = sum(abs(origin[axis] - king[axis]) - abs(target[axis] - king[axis]) for axis in (0, 1))
    is_ending = len(theirs) <= 5
    if piece in "Pp":
        plan = 0.3 if is_ending else 0.05
    elif piece in "Kk" and not is_ending:
        plan = 0.3 if san.startswith("O-O") else -0.3
    else:
        plan = 0.03 * approach
    if len(theirs) == 1 and not san.endswith("+") and is_trapped(board, king, mine):
        return -5  # This is stalemate.
    return gain - loss + plan + 0.15 * random.random()


def is_trapped(board: Board, king: Square, attackers: list[Square]) -> bool:
    around = [(file, rank) for file in range(8) for rank in range(8) if bears_on(board, king, (file, rank))]
    return all(any(bears_on(board, origin, square) for origin in attackers) for square in around)


def read_board(fen: str) -> Board:
    cells = "".join("." * int(letter) if letter.isdigit() else letter for letter in fen.replace("/", ""))
    return {(index % 8, 7 - index // 8): piece for index, piece in enumerate(cells) if piece != "."}


def main() -> None:
    told: dict[str, list[str]] = {}
    for line in sys.stdin:
        command, *words = line.split()
        told[command] = words
        if command == "uci":
            print("option name LigaHints type check default true\nuciok", flush=True)
        elif command == "isready":
            print("readyok", flush=True)
        elif command == "go":
            board = read_board(told["fen"][0])
            move, _ = max(zip(told["legal"], told["san"]), key=lambda names: merit(board, *names))
            print("bestmove", move, flush=True)


if __name__ == "__main__":
    main()
