"""Plain minimax: try every move, every reply and so on, with no short cut.

On tic-tac-toe it chooses exactly as narabe's `minimax` of the same IQ does.
"""

import narabe


def value_of_move(game: narabe.Game, point: str, depth: int) -> int:
    """What a move is worth to the side that makes it, looking `depth` moves ahead."""
    mover = game.to_move
    game.play(point)
    if game.result == mover:
        # The fewer stones a win takes, the more it is worth.
        value = game.width * game.height + 1 - len(game.moves)
    elif game.result == "draw" or depth == 1:
        value = 0
    else:
        # The other side takes its best reply, and its gain is our loss.
        replies = game.legal_moves()
        value = -max((value_of_move(game, reply, depth - 1) for reply in replies), default=0)
    game.undo()
    return value


def minimax(game: narabe.Game, iq: int = 9) -> str:
    # `max` keeps the first of equal moves, so from the reversed list it takes the last.
    return max(reversed(game.legal_moves()), key=lambda point: value_of_move(game, point, iq))


if __name__ == "__main__":
    print(
        narabe.match(minimax, "minimax:9", game="tictactoe", games=4, openings=["b2 a1", "a1 b1"])
    )
