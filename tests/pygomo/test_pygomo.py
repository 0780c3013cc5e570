"""pbrain-narabe, driven by pygomo-lib: a client that this project did not write.

pip install -r tests/pygomo/requirements.txt
PBRAIN_NARABE=target/debug/pbrain-narabe python -m unittest discover tests/pygomo
"""

import os
import threading
import unittest
import warnings
from pathlib import Path

from pygomo import EngineClient
from pygomo.board import BitBoard
from pygomo.command.handlers.search import BalanceTwoHandler
from pygomo.protocol.models import BoardPosition, Move, SearchInfo

SIZE = 15
PATIENCE = 60.0


def position(own: str, opposing: str) -> BoardPosition:
    """The engine's stones and the opponent's."""
    board = BoardPosition()
    for names, owner in ((own, board.SELF), (opposing, board.OPPONENT)):
        for name in names.split():
            board.add_move(Move(name), owner)
    return board


class Pygomo(unittest.TestCase):
    def engine(self, **settings: int) -> EngineClient:
        """A started engine, limited by nodes unless the settings say otherwise."""
        program = os.environ.get("PBRAIN_NARABE")
        if not program:
            self.fail("set PBRAIN_NARABE to the path of pbrain-narabe")
        # pygomo leaves its pipes for the garbage collector to close.
        warnings.simplefilter("ignore", ResourceWarning)
        client = EngineClient(str(Path(program).resolve()))
        self.addCleanup(client.quit)
        self.assertTrue(client.start(SIZE, timeout=PATIENCE))
        client.configure(**({"max_node": 5000} | settings))
        return client

    def test_about_names_the_engine(self) -> None:
        self.assertIn('name="narabe"', self.engine().about())

    def test_a_whole_game_is_legal_on_pygomos_board(self) -> None:
        players = [self.engine(), self.engine(level=1)]
        board = BitBoard(_size=SIZE)
        move = players[0].begin().move
        while True:
            self.assertTrue(board.place(move), f"{move} is not legal")
            if board.check_win() or board.is_full():
                break
            move = players[board.move_count % 2].turn(move).move
        self.assertTrue(board.check_win())
        self.assertEqual(board.move_count % 2, 1, "full strength should beat level 1")

    def test_a_win_is_found_and_its_message_is_parsed(self) -> None:
        result = self.engine().board(position("f3 g3 h3", "a1 a15 o15"))
        self.assertIn(str(result.move), ("e3", "i3"))
        self.assertTrue(result.eval.is_winning())
        self.assertEqual(result.eval.score().steps(), 3)
        self.assertEqual(result.pv[0], result.move)
        self.assertGreater(result.search_info.depth, 0)

    def test_takeback_and_restart_free_the_points(self) -> None:
        engine = self.engine()
        reply = engine.turn("h8").move
        self.assertTrue(engine.takeback(reply))
        self.assertTrue(engine.takeback("h8"))
        self.assertNotEqual(engine.turn(reply).move, reply)
        self.assertTrue(engine.restart())
        self.assertEqual(str(engine.begin().move), "h8")

    def test_nbest_gives_three_different_moves(self) -> None:
        engine = self.engine()
        engine.board(position("h8 j10", "h9 i9"), start_thinking=False)
        result = engine.nbest(3)
        lines = result.all_info[-3:]
        self.assertEqual([line.multipv for line in lines], [1, 2, 3])
        self.assertEqual(len({line.pv[0] for line in lines}), 3)
        self.assertEqual(lines[0].pv[0], result.move)

    def test_stop_ends_a_search_without_limit(self) -> None:
        engine = self.engine(max_node=0, timeout_turn=2_000_000, show_detail=2)
        stopped = threading.Event()

        def stop_once(_: SearchInfo) -> None:
            if not stopped.is_set():
                stopped.set()
                engine.stop()

        result = engine.turn("h8", timeout=PATIENCE, on_info=stop_once)
        self.assertTrue(stopped.is_set())
        self.assertNotEqual(str(result.move), "h8")

    def test_balance_two_gives_a_pair(self) -> None:
        engine = self.engine()
        engine.board(position("h9", "h8 j10"), start_thinking=False)
        engine.registry.register(BalanceTwoHandler())
        pair = engine.execute("YXBALANCETWO", 0).data["moves"]
        self.assertEqual(len({str(move) for move in pair} - {"h8", "h9", "j10"}), 2)
