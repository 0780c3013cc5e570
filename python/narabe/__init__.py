"""N-in-a-row, from tic-tac-toe to gomoku, renju and caro: games, opponents, proofs and matches.

>>> import narabe
>>> game = narabe.Game("gomoku", moves="h8 g8 i8 a1 j8 a15 k8")
>>> narabe.Opponent("wintable").think(game).best
'l8'

A player is a function from a game to a point:

>>> def first_free(game):
...     return game.legal_moves()[0]
>>> print(narabe.match(first_free, "minimax:9", game="tictactoe", games=4))
first_free against minimax:9: wins 0, losses 4, draws 0
"""

from ._errors import Error, GameOver, IllegalMove, NotationError, RecordError, SetupError
from ._native import VERSION as _VERSION
from ._native import Game, Judgement, Opponent, Record, Review, Solution, Thought, review, solve
from ._players import MatchGame, MatchResult, Player, match, run_engine

__version__ = _VERSION

__all__ = [
    "Error",
    "Game",
    "GameOver",
    "IllegalMove",
    "Judgement",
    "MatchGame",
    "MatchResult",
    "NotationError",
    "Opponent",
    "Player",
    "Record",
    "RecordError",
    "Review",
    "SetupError",
    "Solution",
    "Thought",
    "match",
    "review",
    "run_engine",
    "solve",
]
