"""Functions as players: in a match, and under the Gomocup protocol."""

import contextlib
import logging
import operator
import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from . import _native
from ._errors import SetupError
from ._native import Game, Opponent

Player: TypeAlias = Callable[[Game], str] | str
"""A function from a game to a point, an `Opponent`, or an opponent's name."""

# A match prints so many of its forfeits.
FORFEITS_SHOWN = 3


@dataclass(frozen=True)
class MatchGame:
    """One game of a match."""

    black: str
    white: str
    result: Literal["black", "white", "draw"]
    game: Game
    """The moves. After a forfeit, this is the game as the loser was given it."""
    forfeit: str | None
    """Where and how the loser failed, if it did."""
    exception: Exception | None
    """What the loser raised, with its traceback."""

    def _repr_svg_(self) -> str:
        return self.game._repr_svg_()


@dataclass(frozen=True, repr=False)
class MatchResult:
    """How a match went for the first player."""

    players: tuple[str, str]
    wins: int
    losses: int
    draws: int
    games: list[MatchGame]

    @property
    def forfeits(self) -> list[str]:
        """Where and how each player failed that lost by an exception or an illegal move."""
        return [game.forfeit for game in self.games if game.forfeit]

    def __repr__(self) -> str:
        score = f"wins {self.wins}, losses {self.losses}, draws {self.draws}"
        lines = [f"{self.players[0]} against {self.players[1]}: {score}"]
        lines += self.forfeits[:FORFEITS_SHOWN]
        if len(self.forfeits) > FORFEITS_SHOWN:
            lines.append(f"and {len(self.forfeits) - FORFEITS_SHOWN} more in .forfeits")
        return "\n".join(lines)


class FunctionPlayer:
    """A function, with its name and its failures."""

    def __init__(self, function: Callable[[Game], str]) -> None:
        self.function = function
        self.name = str(getattr(function, "__name__", type(function).__name__))
        self.exceptions: dict[int, Exception] = {}

    def failed(self, game_number: int, exception: Exception) -> str:
        """Keeps an exception, and tells in one line what it is and where it was raised."""
        self.exceptions[game_number] = exception
        trace = traceback.TracebackException.from_exception(exception)
        frames, said = trace.stack, " ".join(str(trace).split())
        # With no frame, the function returned something that is no move, or could not be called.
        if frames or not said:
            said = f"{type(exception).__name__}: {said}".removesuffix(": ")
        # A line of the player's own file tells more than one of a library that it called.
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        if own:
            said += f" ({Path(own[-1].filename).name}, line {own[-1].lineno}, in {own[-1].name})"
        return said.encode(errors="backslashreplace").decode()


class EnginePlayer(FunctionPlayer):
    """A function under the protocol, whose tracebacks go to standard error."""

    def failed(self, game_number: int, exception: Exception) -> str:
        traceback.print_exception(exception)
        return super().failed(game_number, exception)


def seat(player: Player, kind: type[FunctionPlayer]) -> Opponent | FunctionPlayer:
    if isinstance(player, str):
        return Opponent(player)
    if isinstance(player, Opponent):
        return player
    if not callable(player):
        raise TypeError(f"a player is a function or an opponent's name, not {player!r}")
    return kind(player)


def match(
    first: Player,
    second: Player,
    game: str = "gomoku",
    games: int = 10,
    *,
    size: int | str | None = None,
    connect: int | None = None,
    openings: str | Iterable[str | Iterable[str]] | None = None,
    time: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
) -> MatchResult:
    """Plays games between two players. The first has Black in the odd games.

    An exception or an illegal move loses that game, and the match goes on. Ctrl-C ends it.

    Each pair of games starts from the next of `openings`, such as ["h8 i9", "h8 h9"], or with
    "balanced" from a new even one. narabe's opponents get `time` seconds a move (1 by default), or
    the engine `nodes` positions. Functions are not timed. `seed` decides the balanced openings and
    the engine's random choices.
    """
    if not 0 <= operator.index(seed) < 2**64:
        raise SetupError(f"seed takes a number from 0 to 2**64 - 1, not {seed}")
    if openings is not None and not isinstance(openings, str):
        openings = "\n".join(it if isinstance(it, str) else " ".join(it) for it in openings)
    seats = seat(first, FunctionPlayer), seat(second, FunctionPlayer)
    start = Game(game, size=size, connect=connect)
    names, wins, losses, draws, played = _native.play_match(
        seats, start, games, openings, time, nodes, seed
    )
    exceptions: dict[int, Exception] = {}
    for player in seats:
        if isinstance(player, FunctionPlayer):
            exceptions |= player.exceptions
    each = [MatchGame(*one, exceptions.get(number)) for number, one in enumerate(played, 1)]
    result = MatchResult(names, wins, losses, draws, each)
    if result.forfeits:
        # A program that reads only the score would take a bug for bad play.
        logging.getLogger("narabe").warning(
            "%d of %d games were forfeited, first %s",
            len(result.forfeits),
            games,
            result.forfeits[0],
        )
    return result


def run_engine(player: Player) -> None:
    """Speaks the Gomocup protocol on standard input and output, until `END` or the input's end.

    What the player prints goes to standard error. Its exception or illegal move is answered with
    `ERROR`.
    """
    sys.stdout.flush()
    with contextlib.redirect_stdout(sys.stderr):
        _native.serve_protocol(seat(player, EnginePlayer))
