"""The package's exceptions."""


class Error(ValueError):
    """Anything that narabe refuses. The message is one line that names the cause and the place."""

    __module__ = "narabe"


class NotationError(Error):
    """Text that is no point or list of moves, or names no point of the board."""

    __module__ = "narabe"


class IllegalMove(Error):
    """A move that the rules do not allow: occupied, off the board or forbidden."""

    __module__ = "narabe"


class GameOver(IllegalMove):
    """A move, or a request for one, after the end of the game."""

    __module__ = "narabe"


class SetupError(Error):
    """A game, position, opponent, limit or match that cannot be as it was asked for."""

    __module__ = "narabe"


class RecordError(Error):
    """A record that cannot be read, replayed or written."""

    __module__ = "narabe"
