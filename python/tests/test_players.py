"""Functions as players: matches, the protocol, and Ctrl-C."""

import signal
import subprocess
import sys
import threading
import unittest
from collections.abc import Callable

import narabe
from narabe import Game


def first_free(game: Game) -> str:
    return game.legal_moves()[0]


class Matches(unittest.TestCase):
    def test_the_score_is_the_first_players_and_colours_change(self) -> None:
        result = narabe.match(first_free, "minimax:9", game="tictactoe", games=10)
        self.assertEqual((result.wins, result.losses, result.draws), (0, 10, 0))
        self.assertEqual([game.black for game in result.games[:2]], ["first_free", "minimax:9"])
        self.assertEqual([game.game.result for game in result.games[:2]], ["white", "black"])
        result = narabe.match(narabe.Opponent("wintable"), first_free, size=7, connect=4, games=3)
        self.assertEqual(str(result), "wintable against first_free: wins 3, losses 0, draws 0")

    def test_a_pair_of_games_shares_its_opening(self) -> None:
        result = narabe.match(first_free, first_free, games=4, openings=["h8 i9", "c3"])
        self.assertEqual([game.game.moves[0] for game in result.games], ["h8", "h8", "c3", "c3"])

    def test_an_opening_may_be_a_list_of_moves(self) -> None:
        result = narabe.match(first_free, first_free, games=1, openings=[["h8", "i9"]])
        self.assertEqual(result.games[0].game.moves[:2], ["h8", "i9"])

    def test_a_failure_loses_its_game_and_says_where(self) -> None:
        def helper(game: Game) -> str:
            return str(1 // (len(game.moves) - 1))

        def raises(game: Game) -> str:
            return helper(game) if len(game.moves) == 1 else "b2"

        with self.assertLogs("narabe") as logged:
            result = narabe.match(raises, first_free, game="tictactoe", games=2)
        line = helper.__code__.co_firstlineno + 1
        self.assertEqual((result.wins, result.losses, result.draws), (0, 2, 0))
        self.assertEqual(
            result.forfeits[0], "game 1, move 3: raises broke the rules: b2 is occupied"
        )
        self.assertRegex(
            result.forfeits[1],
            rf"^game 2, move 2: raises failed: ZeroDivisionError: .* "
            rf"\(test_players.py, line {line}, in helper\)$",
        )
        self.assertEqual(
            [type(game.exception) for game in result.games], [type(None), ZeroDivisionError]
        )
        self.assertIn("b2 is occupied", logged.output[0])
        self.assertIn("ZeroDivisionError", str(result))

    def test_an_answer_that_is_no_move_loses(self) -> None:
        for answer, said in [(None, "not NoneType"), ((1, 1), "not tuple"), ("x", 'read "x"')]:
            with self.assertLogs("narabe"):
                result = narabe.match("wintable", lambda _, it=answer: it, games=2)  # type: ignore[misc]
            self.assertEqual(result.wins, 2)
            self.assertIn(said, result.forfeits[1])

    def test_a_player_cannot_spoil_the_referees_game(self) -> None:
        def vandal(game: Game) -> str:
            point = first_free(game)
            while game.undo():
                pass
            while not game.result:
                game.play(first_free(game))
            return point

        spoilt, clean = (
            narabe.match(it, "minimax:9", "tictactoe", 2) for it in (vandal, first_free)
        )
        self.assertEqual([it.game for it in spoilt.games], [it.game for it in clean.games])

    def test_a_match_that_cannot_be_played_is_refused(self) -> None:
        for cause, refused in [
            ("not 0", lambda: narabe.match(first_free, first_free, games=0)),
            ("negative", lambda: narabe.match(first_free, first_free, games=-1)),
            ("not -1", lambda: narabe.match(first_free, first_free, seed=-1)),
            ("line 2", lambda: narabe.match(first_free, first_free, openings=["h8", "a1 a1"])),
            ('"nobody"', lambda: narabe.match(first_free, "nobody")),
        ]:
            self.assertRaisesRegex(narabe.SetupError, cause, refused)
        self.assertRaises(TypeError, narabe.match, first_free, 7)
        self.assertRaisesRegex(TypeError, "integer", narabe.match, "engine", "engine", seed=None)


class CtrlC(unittest.TestCase):
    def setUp(self) -> None:
        # A shell's background job starts with the signal ignored.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, before)

    def test_it_stops_every_search_and_other_threads_run_meanwhile(self) -> None:
        game = Game(moves="h8 i9 h9 h10 j8 i8 i7 g9")
        hour = 3600
        searches: list[Callable[[], object]] = [
            lambda: narabe.Opponent("engine:10").think(Game(moves="a1 h8 c3"), time=hour),
            lambda: narabe.Opponent("minimax:9").think(Game(moves="h8 a1 o15 c12"), time=hour),
            lambda: narabe.solve(Game(size=9), "exact", time=hour),
            lambda: narabe.review(game, time=hour),
            lambda: narabe.match("engine:10", "engine:10", time=hour, openings=["a1 h8 c3"]),
            lambda: narabe.match(first_free, first_free, games=1_000_000),
            lambda: narabe.match(first_free, first_free, games=1_000_000, openings="balanced"),
        ]
        for search in searches:
            # The thread needs the GIL to send the signal, so a search that held it would not end.
            press = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
            with self.assertRaises(KeyboardInterrupt):
                press.start()
                search()
            press.join()

    def test_it_ends_a_match_from_inside_a_player(self) -> None:
        calls = []

        def interrupted(game: Game) -> str:
            calls.append(game)
            raise KeyboardInterrupt

        self.assertRaises(KeyboardInterrupt, narabe.match, interrupted, first_free)
        self.assertEqual(len(calls), 1)


ENGINE = """
import narabe
def talker(game):
    print("thinking")
    if game.name == "standard":
        raise KeyError(game.to_move, game.moves)
    return "a15" if game.name == "caro" else game.legal_moves()[0]
narabe.run_engine(talker)
"""


class Protocol(unittest.TestCase):
    def test_a_function_answers_a_manager(self) -> None:
        exchange = [
            ("ABOUT", 'name="talker"'),
            ("START 15", "OK"),
            ("BEGIN", "0,0"),
            ("TURN 1,0", "2,0"),
            ("INFO rule 1\nTURN 7,7", "ERROR move 5: talker failed: KeyError: ('black', ['a15', "),
            ("INFO rule 9\nTURN 7,7", "ERROR move 5: talker broke the rules: a15 is occupied"),
            ("INFO rule 0\nBOARD\n0,0,2\n1,0,2\n2,0,2\nDONE", "3,0"),
            ("SWAP2BOARD\nDONE", 'ERROR "talker" follows no opening rule'),
            ("RESTART", "OK"),
            ("TURN 0,0", "1,0"),
        ]
        script = "".join(f"{request}\n" for request, _ in exchange)
        ran = subprocess.run(
            [sys.executable, "-c", ENGINE], input=script, capture_output=True, text=True, check=True
        )
        for line, (_, answer) in zip(ran.stdout.splitlines(), exchange, strict=True):
            self.assertEqual(line[: len(answer)], answer)
        self.assertRegex(ran.stderr, r"(?s)thinking.*Traceback.*KeyError")

    def test_ctrl_c_ends_an_engine_that_waits(self) -> None:
        pipe = subprocess.PIPE
        code = "import signal; signal.signal(2, signal.default_int_handler)" + ENGINE
        with subprocess.Popen(
            [sys.executable, "-c", code], stdin=pipe, stdout=pipe, stderr=pipe
        ) as engine:
            assert engine.stdin and engine.stdout and engine.stderr
            engine.stdin.write(b"START 15\n")
            engine.stdin.flush()
            self.assertEqual(engine.stdout.readline(), b"OK\n")
            engine.send_signal(signal.SIGINT)
            self.assertIn(b"KeyboardInterrupt", engine.stderr.read())
