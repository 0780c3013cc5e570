"""Random gomoku games from Python: narabe's referee against a plain one in Python.

    python benches/random_games.py [GAMES]

The same loop drives both, with the same seed, so they play the very same games.
"""

import random
import sys
import time
from collections.abc import Callable
from statistics import median

import narabe

ROUNDS = 7
SIZE = 15
NAMES = [[f"{chr(ord('a') + x)}{SIZE - y}" for x in range(SIZE)] for y in range(SIZE)]
CELLS = {NAMES[y][x]: (x, y) for y in range(SIZE) for x in range(SIZE)}


class PlainGame:
    """A board of lists, read for its free points. A win is sought only through the last stone."""

    def __init__(self) -> None:
        self.board: list[list[str | None]] = [[None] * SIZE for _ in range(SIZE)]
        self.to_move = "black"
        self.result: str | None = None
        self.moves: list[str] = []

    def legal_moves(self) -> list[str]:
        if self.result:
            return []
        return [NAMES[y][x] for y in range(SIZE) for x in range(SIZE) if self.board[y][x] is None]

    def play(self, point: str) -> None:
        x, y = CELLS[point]
        if self.result or self.board[y][x]:
            raise ValueError(point)
        self.board[y][x] = self.to_move
        self.moves.append(point)
        for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
            if 1 + self.run(x, y, dx, dy) + self.run(x, y, -dx, -dy) >= 5:
                self.result = self.to_move
        if not self.result and len(self.moves) == SIZE * SIZE:
            self.result = "draw"
        self.to_move = "white" if self.to_move == "black" else "black"

    def run(self, x: int, y: int, dx: int, dy: int) -> int:
        count, x, y = 0, x + dx, y + dy
        while 0 <= x < SIZE and 0 <= y < SIZE and self.board[y][x] == self.to_move:
            count, x, y = count + 1, x + dx, y + dy
        return count


class ListKeepingGame(PlainGame):
    """The same, tuned as narabe is: it keeps its list of free points, and hands out copies."""

    def __init__(self) -> None:
        super().__init__()
        self.free = list(CELLS)

    def legal_moves(self) -> list[str]:
        return [] if self.result else self.free.copy()

    def play(self, point: str) -> None:
        super().play(point)
        self.free.remove(point)


def play(
    new_game: Callable[[], narabe.Game | PlainGame], games: int
) -> tuple[float, list[tuple[str, int]]]:
    """The moves a second of processor time, and each game's result and length."""
    choice = random.Random(1).choice
    endings = []
    started = time.process_time()
    for _ in range(games):
        game = new_game()
        moves = 0
        while game.result is None:
            game.play(choice(game.legal_moves()))
            moves += 1
        endings.append((str(game.result), moves))
    return sum(moves for _, moves in endings) / (time.process_time() - started), endings


def main() -> None:
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    referees: dict[str, Callable[[], narabe.Game | PlainGame]] = {
        "narabe": narabe.Game,
        "plain Python": PlainGame,
        "Python that keeps a list": ListKeepingGame,
    }
    speeds: dict[str, list[float]] = {name: [] for name in referees}
    expected = play(PlainGame, games)[1]
    for _ in range(ROUNDS):
        for name, referee in referees.items():
            speed, endings = play(referee, games)
            if endings != expected:
                sys.exit(f"{name} played other games")
            speeds[name].append(speed)
    ours = median(speeds["narabe"])
    print(f"{games} games, the median of {ROUNDS} rounds")
    for name, rounds in speeds.items():
        print(f"{name:26}{median(rounds):12,.0f} moves/s   narabe: {ours / median(rounds):.1f}x")


if __name__ == "__main__":
    main()
