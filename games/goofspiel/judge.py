"""The judge of Goofspiel. It shows chance, moves made at once, a view for each seat, and play after a fault."""
import json
import random

Json = dict[str, object]


class Table:
    def __init__(self, seats: int, cards: int, seed: str) -> None:
        self.seats = range(seats)
        self.playing = list(self.seats)  # A seat leaves this list when it faults.
        self.hands = [[str(card) for card in range(1, cards + 1)] for _ in self.seats]
        self.prizes = list(range(1, cards + 1))  # The first is face up, and the others are hidden.
        random.Random(seed).shuffle(self.prizes)
        self.bids = [0] * seats  # These are from the last round, with 0 for a seat that made none.
        self.scores = [0] * seats
        self.news: Json = {"en": "The first prize is turned up.", "pl": "Odkryto pierwszą nagrodę."}

    def is_over(self) -> bool:
        return not self.prizes or len(self.playing) < 2

    def starting_with(self, seat: int) -> list[int]:
        return [*self.seats[seat:], *self.seats[:seat]]

    def question(self, seat: int) -> str:
        bids = " ".join(str(self.bids[other]) for other in self.starting_with(seat))
        return f"{self.prizes[0]} {bids}\n"

    def take_bids(self, replies: dict[str, list[str]]) -> dict[int, str]:
        """Returns the fouls. A seat that has no reply has faulted, and Liga knows that already."""
        fouls = {}
        self.bids = [0] * len(self.seats)
        for seat in self.playing:
            if str(seat) not in replies:
                continue
            card = replies[str(seat)][0].strip()
            if card in self.hands[seat]:
                self.hands[seat].remove(card)
                self.bids[seat] = int(card)
            else:
                fouls[seat] = f"expected one of the cards {', '.join(self.hands[seat])}, but got {card[:20]!r}"
        self.playing = [seat for seat in self.playing if self.bids[seat]]
        return fouls

    def award_prize(self) -> None:
        prize, best = self.prizes.pop(0), max(self.bids)
        if self.bids.count(best) > 1:
            self.news = {"en": f"Nobody wins the prize of {prize}.", "pl": f"Nikt nie zdobywa nagrody {prize}."}
            return
        winner = self.bids.index(best)
        self.scores[winner] += prize
        name = f"{{seat{winner}}}"  # Liga puts the bot's name here.
        self.news = {"en": f"{name} wins the prize of {prize}.", "pl": f"{name} zdobywa nagrodę {prize}."}

    def drawn_hand(self, seat: int) -> Json:
        english, polish = f"Points: {self.scores[seat]}.", f"Punkty: {self.scores[seat]}."
        if seat not in self.playing:
            english, polish = f"{english} Out of the game.", f"{polish} Poza grą."
        elif self.bids[seat]:
            english, polish = f"{english} Last bid: {self.bids[seat]}.", f"{polish} Ostatnia oferta: {self.bids[seat]}."
        return {"seat": seat, "cards": self.hands[seat], "note": {"en": english, "pl": polish}}

    def frame(self, viewer: int | None = None) -> Json:
        """Draws all of the table for the replay, or what one seat may see of it, with its own hand first.

        Every hand is open, since it follows from the bids so far. Only the order of the prizes is a secret.
        """
        cards = [str(prize) if viewer is None or place == 0 else "?" for place, prize in enumerate(self.prizes)]
        prizes: Json = {"label": {"en": "Prizes", "pl": "Nagrody"}, "cards": cards, "marks": [0] if cards else []}
        return {"text": self.news, "hands": [prizes, *map(self.drawn_hand, self.starting_with(viewer or 0))]}


def tell_liga(table: Table, fouls: dict[int, str], **message: object) -> None:
    if fouls:
        message["foul"] = fouls
    views = {seat: table.frame(seat) for seat in table.seats}
    print(json.dumps({**message, "frame": table.frame(), "views": views}), flush=True)


def main() -> None:
    start = json.loads(input())
    seats, cards = start["seats"], start["settings"]["cards"]
    table = Table(seats, cards, start["seed"])
    greeting = f"{seats} {cards}\n"
    fouls: dict[int, str] = {}
    while not table.is_over():
        # All the seats that one line asks think at once, so none can see another's bid.
        tell_liga(table, fouls, send={seat: greeting + table.question(seat) for seat in table.playing},
                  ask=[{"seat": seat, "choices": table.hands[seat]} for seat in table.playing])
        greeting = ""
        fouls = table.take_bids(json.loads(input())["replies"])
        table.award_prize()
    tell_liga(table, fouls, scores=table.scores)


if __name__ == "__main__":
    main()
