"""The PettingZoo environment."""

import contextlib
import io
import re
import unittest
import warnings
from functools import partial
from pathlib import Path

from pettingzoo.test import api_test, render_test, seed_test

import narabe
from narabe.pettingzoo import env, raw_env


class Environment(unittest.TestCase):
    def test_it_passes_pettingzoos_own_tests(self) -> None:
        # They warn of every board game whose observation has a mask and begins empty.
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
            for game in env(), env("tictactoe"), env("renju", size=7), env("omok", size="6x5"):
                api_test(game, num_cycles=300)
            seed_test(partial(env, "tictactoe"))
            render_test(partial(env, "tictactoe"))

    def test_the_mask_leaves_out_stones_and_fouls(self) -> None:
        renju = raw_env("renju", size="15x16")
        renju.reset()
        moves = ["f8", "a1", "g8", "a15", "h9", "o1", "h10", "o15"]
        for point in moves:
            renju.step(renju.action_of(point))
        black, white = renju.observe("player_0"), renju.observe("player_1")
        masked = {action for action, legal in enumerate(black["action_mask"]) if not legal}
        self.assertEqual(masked, {renju.action_of(point) for point in [*moves, "h8"]})
        self.assertFalse(white["action_mask"].any())
        self.assertEqual([list(it["observation"][8, 5]) for it in (black, white)], [[1, 0], [0, 1]])
        self.assertRaises(narabe.IllegalMove, renju.step, renju.action_of("h8"))

    def test_a_row_wins_a_full_board_draws_and_an_illegal_action_loses(self) -> None:
        for actions, rewards in [
            ([0, 3, 1, 4, 8, 5], [-1, 1]),
            ([4, 0, 1, 7, 3, 5, 2, 6, 8], [0, 0]),
            ([4, 4], [0, -1]),
        ]:
            game = env("tictactoe")
            game.reset()
            for action in actions:
                game.step(action)
            self.assertEqual([game.rewards[agent] for agent in game.possible_agents], rewards)
            self.assertTrue(all(game.terminations.values()))

    def test_an_action_that_names_no_point_is_refused(self) -> None:
        game = raw_env("tictactoe")
        game.reset()
        for action in -1, 9:
            self.assertRaisesRegex(narabe.IllegalMove, f"0 to 8, not {action}", game.step, action)
        self.assertRaisesRegex(TypeError, "integer", game.step, "b2")
        self.assertEqual(game.game.moves, [])

    def test_the_manuals_loop_runs(self) -> None:
        page = (Path(__file__).parents[3] / "docs/reference/python.md").read_text()
        [code] = re.findall(r"```python\n(from narabe.pettingzoo.*?)```", page, re.DOTALL)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, {})  # noqa: S102 - the project's own page
        self.assertIn(printed.getvalue().strip(), ["black", "white", "draw"])
