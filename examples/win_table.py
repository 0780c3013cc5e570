"""A win table: list every line that could win, and play where the fullest ones cross.

On gomoku it chooses exactly as narabe's `wintable` does.
"""

from collections import Counter
from functools import cache

import narabe

WINNING = 100_000


@cache
def winning_lines(width: int, height: int, connect: int) -> list[list[tuple[int, int]]]:
    """8 of them in tic-tac-toe, and 572 in gomoku."""
    lines = (
        [(x + dx * step, y + dy * step) for step in range(connect)]
        for x in range(width)
        for y in range(height)
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
    )
    return [line for line in lines if all(0 <= x < width and 0 <= y < height for x, y in line)]


def scores(game: narabe.Game, side: str) -> Counter[tuple[int, int]]:
    """Each cell gets the weights of the lines through it that `side` could still fill."""
    board = game.board()
    total: Counter[tuple[int, int]] = Counter()
    for line in winning_lines(game.width, game.height, game.connect):
        stones = [board[cell] for cell in line if board[cell]]
        if all(stone == side for stone in stones):
            weight = WINNING if len(stones) == game.connect - 1 else 3 ** len(stones)
            total.update(dict.fromkeys(line, weight))
    return total


def win_table(game: narabe.Game) -> str:
    own = scores(game, game.to_move)
    theirs = scores(game, "white" if game.to_move == "black" else "black")

    def rank(point: str) -> tuple[bool, int, bool, int]:
        """A win; then the best cell of either side, its own first; then the other side's score."""
        attack, defence = own[game.xy(point)], theirs[game.xy(point)]
        return attack >= WINNING, max(attack, defence), attack >= defence, min(attack, defence)

    moves = game.legal_moves()
    return "pass" if moves == ["pass"] else max(moves, key=rank)


if __name__ == "__main__":
    print(narabe.match(win_table, "experience:1", games=2))
