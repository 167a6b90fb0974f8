"""Learns how far each opponent's bids lie from the prizes, and weighs each card's chance to win against its worth."""
import math
import os
import random
import sys

random.seed(os.environ.get("LIGA_SEED"))


class Opponent:
    def __init__(self, cards: int) -> None:
        self.hand = set(range(1, cards + 1))
        self.excesses = [0, 1]  # These are its bids less their prizes, after two guesses to start from.
        self.is_out = False

    def note(self, prize: int, bid: int) -> None:
        self.hand.discard(bid)
        self.excesses.append(bid - prize)
        self.is_out = bid == 0

    def likely_bids(self, prize: int) -> dict[int, float]:
        """Returns the chance that it bids each of its cards."""
        weights = {bid: 0.01 + sum(0.1 ** abs(bid - prize - excess) for excess in self.excesses) for bid in self.hand}
        total = sum(weights.values())
        return {bid: weight / total for bid, weight in weights.items()}


def choose(prize: int, hand: list[int], later_prizes: list[int], opponents: list[Opponent]) -> int:
    """The hand and the later prizes come in rising order."""
    forecasts = [opponent.likely_bids(prize) for opponent in opponents if not opponent.is_out]
    # A card that is kept is worth a share of the later prize that has the same rank.
    share = 1 / (1 + len(forecasts) / 2)
    worth_if_kept = [0, *later_prizes]

    def merit(place: int) -> float:
        to_win = math.prod(sum(chance for bid, chance in bids.items() if bid < hand[place]) for bids in forecasts)
        return prize * to_win - share * worth_if_kept[place] + random.random() / 10

    return hand[max(range(len(hand)), key=merit)]


def main() -> None:
    players, cards = map(int, input().split())
    hand, prizes = list(range(1, cards + 1)), list(range(1, cards + 1))
    opponents = [Opponent(cards) for _ in range(players - 1)]
    last_prize = 0
    for line in sys.stdin:
        prize, _, *bids = map(int, line.split())
        if last_prize:
            for opponent, bid in zip(opponents, bids):
                opponent.note(last_prize, bid)
        prizes.remove(prize)
        card = choose(prize, hand, prizes, opponents)
        hand.remove(card)
        last_prize = prize
        print(card, flush=True)


if __name__ == "__main__":
    main()
