"""The simplest player there is, against a built-in one."""

import random

import narabe


def random_player(game: narabe.Game) -> str:
    return random.choice(game.legal_moves())


if __name__ == "__main__":
    print(narabe.match(random_player, "minimax:1", game="tictactoe", games=100))
