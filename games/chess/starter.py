"""A bot for chess, which needs no chess library. Copy this file, and change choose().

Try it with: liga match mybot.py house:random --game chess
"""
import os
import random
import sys

random.seed(os.environ.get("LIGA_SEED"))  # With the seed from a match's log, the same moves come again.

WORTH = {".": 0, "p": 1, "n": 3, "b": 3, "r": 5, "q": 9}


def choose(board: dict[str, str], moves: dict[str, str]) -> str:
    """Returns one of the legal moves.

    board["e1"] is "K" for White's king, "k" for Black's, and "." for an empty square.
    moves has each legal move with its usual notation, such as {"g1f3": "Nf3", "h5f7": "Qxf7#", "a7a8q": "a8=Q"}.
    """
    def merit(move: str) -> float:
        if moves[move].endswith("#"):
            return 1000  # This is mate.
        taken = board[move[2:4]].lower()
        return WORTH[taken] + random.random()

    return max(moves, key=merit)


def read_board(fen: str) -> dict[str, str]:
    """The ranks come from the eighth down, and a digit stands for so many empty squares."""
    cells = "".join("." * int(letter) if letter.isdigit() else letter for letter in fen.replace("/", ""))
    return dict(zip((file + rank for rank in "87654321" for file in "abcdefgh"), cells))


def main() -> None:
    told: dict[str, list[str]] = {}
    for line in sys.stdin:
        command, *words = line.split()
        told[command] = words
        # flush sends a line at once. Print anything else with file=sys.stderr.
        if command == "uci":
            # This option asks for the lines "fen", "legal" and "san" before each "go".
            print("option name LigaHints type check default true")
            print("uciok", flush=True)
        elif command == "isready":
            print("readyok", flush=True)
        elif command == "go":
            print("bestmove", choose(read_board(told["fen"][0]), dict(zip(told["legal"], told["san"]))), flush=True)
        elif command == "quit":
            break


if __name__ == "__main__":
    main()
