"""A bot for Texas Hold'em. Copy this file, and change choose().

Try it with: liga match mybot.py house:rock house:caller --game holdem
"""
import os
import random
import socket
import sys

# Random numbers start from the seed in the match's log, so that a match can be repeated.
random.seed(os.environ.get("LIGA_SEED"))


def choose(ranks: list[str], owed: int, pot: int, blind: int) -> str:
    """`ranks` are your two, then the board's. Answer check, call, raise N (on top of the call), all_in or fold."""
    pair = ranks.count(ranks[0]) > 1 or ranks.count(ranks[1]) > 1
    if pair and owed == 0:
        return f"raise {pot // 2}"
    return "call" if owed <= (5 if pair else 1) * blind else "fold"


def main() -> None:
    dealer_host, dealer_port, host, port, own_id = sys.argv[1:]
    wire = socket.create_connection((dealer_host, int(dealer_port)), source_address=(host, int(port)))
    wire.sendall(f"reg: {own_id} starter \n".encode())

    ranks: list[str] = []
    blind = 0
    block: list[list[str]] = []  # the lines since the last tag, as words
    for line in wire.makefile():
        tag = line.split()[0]
        if tag == "game-over":
            return
        if tag == "/seat":
            ranks = []
        elif tag == "/blind":
            blind = int(block[-1][1])
        elif tag in ("/hold", "/flop", "/turn", "/river"):
            ranks += [rank for suit, rank in block]
        elif tag == "/inquire":
            bets = {player: int(bet) for player, jetton, money, bet, action in block[:-1]}
            owed = max(bets.values()) - bets.get(own_id, 0)
            wire.sendall(f"{choose(ranks, owed, int(block[-1][2]), blind)} \n".encode())
        block = [] if "/" in tag else block + [line.split()]


main()
