"""Takes a win, blocks a threat, avoids playing under the opponent's winning cell, and otherwise likes the middle."""
import os
import random
import sys

random.seed(os.environ.get("LIGA_SEED"))


def makes_four(board: list[str], row: int, column: int, disc: str) -> bool:
    def run(down: int, right: int) -> int:
        length, r, c = 0, row + down, column + right
        while 0 <= r < 6 and 0 <= c < 7 and board[r][c] == disc:
            length, r, c = length + 1, r + down, c + right
        return length

    return any(run(down, right) + run(-down, -right) >= 3 for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)))


def merit(board: list[str], column: int) -> tuple[bool, bool, bool, float]:
    row = max(row for row in range(6) if board[row][column] == ".")
    is_safe = row == 0 or not makes_four(board, row - 1, column, "o")
    nearness = 2 * random.random() - abs(column - 3)
    return makes_four(board, row, column, "x"), makes_four(board, row, column, "o"), is_safe, nearness


def main() -> None:
    for line in sys.stdin:
        board = line.split()
        with_room = [column for column in range(7) if board[0][column] == "."]
        print(1 + max(with_room, key=lambda column: merit(board, column)), flush=True)


if __name__ == "__main__":
    main()
