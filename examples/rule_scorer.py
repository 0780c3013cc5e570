"""A rule scorer: give each free point marks by rules of thumb, for both sides, and take the best.

On gomoku it chooses exactly as narabe's `experience:1` does.
"""

from collections.abc import Mapping

import narabe

Board = Mapping[tuple[int, int], str | None]

LINES = [(1, 0), (0, 1), (1, 1), (1, -1)]
# By the stones that a row still lacks, and whether both of its ends are free.
ROW_MARKS = {(1, True): 20, (1, False): 13, (2, True): 5, (2, False): 3}
WIN = 10_000
EDGE = -5_000


def marks(board: Board, x: int, y: int, side: str, connect: int) -> tuple[bool, int]:
    """Whether a stone of `side` on (x, y) wins, and what it is worth."""
    wins, total = False, 0
    for dx, dy in LINES:
        row, is_open = 1, True
        for way in (1, -1):
            steps = (way * step for step in range(1, connect + 1))
            ahead = [board.get((x + dx * step, y + dy * step), "wall") for step in steps]
            near = set(ahead[: connect - 1])
            has_enemy = bool(near - {side, None, "wall"})
            total += 2 * (side in near) + 3 * (ahead[0] == side) - has_enemy
            run = next(at for at, stone in enumerate([*ahead[:-1], None]) if stone != side)
            row += run
            is_open &= ahead[run] is None
        wins |= row >= connect
        total += WIN if row >= connect else ROW_MARKS.get((connect - row, is_open), 0)
    on_edge = any((x + dx, y + dy) not in board for dx, dy in [(1, 1), (-1, -1)])
    return wins, total + EDGE * on_edge


def rule_scorer(game: narabe.Game) -> str:
    board = game.board()
    other = "white" if game.to_move == "black" else "black"

    def worth(point: str) -> tuple[bool, int]:
        wins, attack = marks(board, *game.xy(point), game.to_move, game.connect)
        _, defence = marks(board, *game.xy(point), other, game.connect)
        return wins, attack + defence

    moves = game.legal_moves()
    return "pass" if moves == ["pass"] else max(moves, key=worth)


if __name__ == "__main__":
    print(narabe.match(rule_scorer, "wintable", size=11, games=2))
