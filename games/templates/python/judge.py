"""The judge of {{name}}. Two players take turns to take a card from either end of a row, and the higher sum wins.

To make it your own game, change the class Game. main() suits any game in which two players take turns.
Standard output is for Liga alone, so print anything else with file=sys.stderr.
"""
import json
import random


class Game:
    def __init__(self, settings: dict[str, int], chance: random.Random) -> None:
        """Sets the game up. Use no other chance, and no clock, so that the same seed gives the same game."""
        self.row = [chance.randint(1, 9) for _ in range(settings["cards"])]
        self.taken: list[list[int]] = [[], []]
        self.seat = chance.randrange(2)  # This is whose turn it is.

    def question(self) -> str:
        """Returns the text that the bot whose turn it is will read."""
        return " ".join(map(str, self.row)) + "\n"

    def legal_moves(self) -> list[str]:
        """Returns the replies that the bot may give, or none when the game is over."""
        return ["left", "right"] if self.row else []

    def play(self, move: str) -> None:
        """Plays one of the legal moves."""
        self.taken[self.seat].append(self.row.pop(0 if move == "left" else -1))
        self.seat = 1 - self.seat

    def scores(self) -> list[int]:
        """Returns a score for each seat. The higher wins."""
        return [sum(cards) for cards in self.taken]

    def frame(self) -> object:
        """Returns the picture for the replay. Plain text will do, and so will {"board": ["x.o", ".x.", "o.."]}."""
        row = {"label": {"en": "The row", "pl": "Rząd"}, "cards": list(map(str, self.row))}
        hands = [{"seat": seat, "cards": list(map(str, cards)), "note": str(sum(cards))}
                 for seat, cards in enumerate(self.taken)]
        return {"hands": [row, *hands]}


def tell_liga(**message: object) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    start = json.loads(input())
    game = Game(start["settings"], random.Random(start["seed"]))
    while moves := game.legal_moves():
        seat = game.seat
        # The choices become buttons for a person who plays on the site.
        tell_liga(send={seat: game.question()}, ask=[{"seat": seat, "choices": moves}], frame=game.frame())
        # If the bot crashes or is late, Liga ends the match itself, so there is always a reply here.
        move = json.loads(input())["replies"][str(seat)][0].strip()
        # A reply may be any text at all, so check it before you use it. A foul loses, whatever the scores are.
        if move not in moves:
            return tell_liga(foul={seat: f"expected one of: {', '.join(moves)}"}, scores=game.scores())
        game.play(move)
    tell_liga(scores=game.scores(), frame=game.frame())


if __name__ == "__main__":
    main()
