"""Games, opponents, proofs, records and reviews."""

import copy
import doctest
import pickle
import random
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import narabe
from narabe import Game, Opponent, Record

FOUR = "h8 g8 i8 a1 j8 a15 k8"
TWO_THREES = "f8 a1 g8 a15 h9 o1 h10 o15"
LOST = "b2 b3 a1 c3 a3 a2 c1"


class Games(unittest.TestCase):
    def test_a_game_is_played_to_its_end_and_taken_back(self) -> None:
        game = Game("gomoku", size="4x3", connect=3, moves="A1, a2 b1b2")
        self.assertEqual((game.width, game.height, game.connect), (4, 3, 3))
        self.assertEqual(game.legal_moves(), ["a3", "b3", "c3", "d3", "c2", "d2", "c1", "d1"])
        self.assertEqual((game.to_move, game.result), ("black", None))
        game.play("C1")
        self.assertEqual((game.result, game.legal_moves()), ("black", []))
        self.assertEqual((game.undo(), game.moves), ("c1", ["a1", "a2", "b1", "b2"]))
        self.assertEqual((game.xy("b1"), game.point(1, 2)), ((1, 2), "b1"))
        self.assertEqual((game.stone("b2"), game.board()[1, 2]), ("white", "black"))
        self.assertIsNone(Game().undo())

    def test_tic_tac_toe_has_its_known_number_of_games_after_the_centre(self) -> None:
        def count(game: Game) -> int:
            total = 0
            for point in game.legal_moves():
                game.play(point)
                total += count(game)
                game.undo()
            return total or 1

        self.assertEqual(count(Game("tictactoe", "b2")), 25_872)

    def test_the_kept_list_of_moves_follows_any_play(self) -> None:
        chance = random.Random(1)
        for name in "gomoku", "renju", "omok", "caro":
            game = Game(name, size="7x6")
            for _ in range(300):
                legal = game.legal_moves()
                self.assertEqual(legal, game.copy().legal_moves())
                if legal and chance.random() < 0.7:
                    game.play(chance.choice(legal))
                else:
                    game.undo()
                legal.clear()

    def test_a_foul_is_refused_in_play_and_loses_in_a_list(self) -> None:
        game = Game("renju", TWO_THREES)
        self.assertEqual(list(game.forbidden()), ["h8"])
        self.assertNotIn("h8", game.legal_moves())
        self.assertRaisesRegex(narabe.IllegalMove, "h8 is forbidden", game.play, "h8")
        game.play("pass")
        self.assertEqual(game.to_move, "white")
        self.assertEqual(Game("renju", TWO_THREES + " h8").result, "white")

    def test_copies_and_reprs_give_the_same_game(self) -> None:
        past_its_end = Record.read("h8 a1 h9 a2 h10 a3 h11 a4 h12 b1")[0].game()
        odd = Game("caro", ["c3"], size=9, connect=4, black="a1", white=["b2"], to_move="white")
        for game in Game(), Game("tictactoe", LOST), Game(size=3, connect=3), odd, past_its_end:
            for twin in game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
                self.assertEqual((twin, twin.result), (game, game.result))
        self.assertEqual(eval(repr(odd)), odd)
        self.assertNotEqual(odd, Game())

    def test_a_game_draws_itself(self) -> None:
        game = Game("tictactoe", "b2 a3")
        self.assertIn(" 3 (X) .  .\n 2  .  O  .", str(game))
        picture = ElementTree.fromstring(game._repr_svg_())
        self.assertEqual(picture.tag, "{http://www.w3.org/2000/svg}svg")
        self.assertNotEqual(game._repr_svg_(), Game("tictactoe")._repr_svg_())

    def test_each_refusal_has_its_type_and_its_cause(self) -> None:
        game, over, table = Game(moves="h8"), Game("tictactoe", LOST), Opponent("wintable")
        for kind, cause, refused in [
            (narabe.IllegalMove, "h8 is occupied", lambda: game.play("h8")),
            (narabe.IllegalMove, "z1 is off the 15x15", lambda: game.play("z1")),
            (narabe.IllegalMove, "no passing", lambda: game.play("pass")),
            (narabe.IllegalMove, "move 2: h8 is occupied", lambda: Game(moves="h8 h8")),
            (narabe.GameOver, "after the end", lambda: over.play("b1")),
            (narabe.GameOver, "the game is over", lambda: table.think(over)),
            (narabe.NotationError, '"centre"', lambda: game.play("centre")),
            (narabe.NotationError, "cannot read", lambda: game.play("\ud800")),
            (narabe.NotationError, "off the 15x15", lambda: game.point(-1, 0)),
            (narabe.NotationError, "off the 15x15", lambda: game.stone("p1")),
            (narabe.SetupError, '"chess" is not a game', lambda: Game("chess")),
            (narabe.SetupError, "3 to 26", lambda: Game(size=27)),
            (narabe.SetupError, "3 to 26", lambda: Game(size=-1)),
            (narabe.SetupError, "five in a row", lambda: Game("renju", connect=4)),
            (narabe.SetupError, "two stones", lambda: Game(black="a1", white="a1")),
            (narabe.SetupError, "1 to 9", lambda: Opponent("minimax:10")),
            (narabe.SetupError, "not NaN", lambda: table.think(game, time=float("nan"))),
            (narabe.SetupError, "not 0", lambda: table.think(game, nodes=0)),
            (narabe.SetupError, "not both", lambda: table.think(game, time=1, nodes=1)),
            (narabe.SetupError, "five", lambda: narabe.solve(Game("tictactoe"), "fours")),
            (narabe.RecordError, ".", lambda: Record.read(b"\x00\x01")),
            (FileNotFoundError, "missing.sgf", lambda: Record.open("missing.sgf")),
            (TypeError, "or a Record, not str", lambda: narabe.review("h8")),  # type: ignore[arg-type]
            (TypeError, "not int", lambda: game.play(7)),  # type: ignore[arg-type]
        ]:
            with self.subTest(cause):
                self.assertRaisesRegex(kind, cause, refused)
        self.assertEqual(game.moves, ["h8"])

    def test_the_docstring_runs(self) -> None:
        failed, tried = doctest.testmod(narabe)
        self.assertEqual((failed, tried), (0, 5))


class Thinking(unittest.TestCase):
    def test_every_opponent_blocks_a_four_and_says_why(self) -> None:
        game = Game(moves=FOUR)
        for name in "engine:1", "minimax:2", "experience:2", "wintable":
            opponent = pickle.loads(pickle.dumps(Opponent(name)))
            thought = opponent.think(game, nodes=200)
            self.assertEqual((str(opponent), thought.best, thought.line[0]), (name, "l8", "l8"))
            self.assertIn("l8", thought.why)
            self.assertIsNone(thought.why_at("h8"))
        self.assertEqual(Opponent("minimax").think(Game("tictactoe", "a1 a2 b1 b2")).score, 5)

    def test_threads_can_share_an_opponent(self) -> None:
        with ThreadPoolExecutor(4) as pool:
            moves = set(pool.map(Opponent("experience:3"), [Game(moves=FOUR)] * 8))
        self.assertEqual(moves, {"l8"})

    def test_a_proof_is_a_line_that_wins(self) -> None:
        game = Game(black="e8 f8 g8 h6 h7", white="d8", to_move="black")
        solution = narabe.solve(game, "fours", nodes=10_000)
        for point in solution.line:
            game.play(point)
        self.assertEqual((solution.verdict, game.result), ("win", "black"))
        self.assertEqual(narabe.solve(Game("tictactoe")).verdict, "draw")
        self.assertEqual(narabe.solve(Game(moves="h8")).verdict, "none")
        self.assertEqual(narabe.solve(Game(size=6), nodes=1).verdict, "unknown")

    def test_a_review_finds_where_the_game_was_lost(self) -> None:
        game = Game("tictactoe", LOST)
        for review in narabe.review(game, nodes=20_000), narabe.review(Record(game), nodes=20_000):
            lost = review.turning_point
            assert lost
            self.assertEqual((lost.number, lost.move, lost.label), (2, "b3", "blunder"))
            self.assertEqual((lost.side, lost.before, lost.after), ("white", 0.5, 0))
            self.assertIn(lost.better, ["a1", "a3", "c1", "c3"])
            self.assertEqual((len(review.moves), review.accuracy["black"]), (7, 100))
            self.assertIn("2. b3??", str(review))
        self.assertEqual(narabe.review(Game()).moves, [])


class Records(unittest.TestCase):
    def test_a_record_keeps_its_players_and_variations(self) -> None:
        sgf = "(;GM[4]SZ[15]RU[Renju]PB[engine:5]RE[W+R];B[hh](;W[ig];B[jf])(;W[hg]))"
        [record] = Record.read(sgf)
        self.assertEqual((record.black, record.white, record.result), ("engine:5", None, "white"))
        self.assertEqual(
            [line.moves for line in record.lines()], [["h8", "i9", "j10"], ["h8", "h9"]]
        )
        with tempfile.TemporaryDirectory() as folder:
            self.assertEqual(record.save(Path(folder, "a.sgf")), [])
            self.assertEqual(Record.open(f"{folder}/a.sgf")[0].to_sgf(), record.to_sgf())
            self.assertIn("variation", " ".join(record.save(Path(folder, "a.psq"))))
            self.assertRaises(narabe.RecordError, record.save, Path(folder, "a.doc"))
            record.save(Path(folder, "a.png"))
            self.assertEqual(Path(folder, "a.png").read_bytes()[:4], b"\x89PNG")

    def test_a_broken_game_is_an_error_unless_it_is_skipped(self) -> None:
        sgf = b"(;GM[4]SZ[15];B[hh])(;GM[4]SZ[99];B[hh])"
        self.assertRaises(narabe.RecordError, Record.read, sgf)
        self.assertEqual(len(Record.read(sgf, skip_broken=True)), 1)
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "two.sgf"
        path.write_bytes(sgf)
        self.assertRaisesRegex(narabe.RecordError, "two.sgf: ", Record.open, path)
        self.assertIn("1 move>", repr(Record.open(path, skip_broken=True)[0]))
