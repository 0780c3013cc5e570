"""The examples, and the manual's code."""

import json
import random
import re
import runpy
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from narabe import Game, Opponent

CHECKOUT = Path(__file__).parents[2]
EXAMPLES = CHECKOUT / "examples"


def example(name: str) -> Any:
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))[name]


def output(*command: str | Path, typed: str = "") -> str:
    with tempfile.TemporaryDirectory() as empty:
        return subprocess.check_output(command, cwd=empty, input=typed, text=True)


def positions(game: Game, seen: set[object]) -> Iterator[Game]:
    """Every position that can follow, and is not over."""
    key = tuple(game.board().values())
    if not game.result and key not in seen:
        seen.add(key)
        yield game
        for point in game.legal_moves():
            game.play(point)
            yield from positions(game, seen)
            game.undo()


class Examples(unittest.TestCase):
    def test_each_plays_its_match_without_a_forfeit(self) -> None:
        for name in "random_player", "minimax", "rule_scorer", "win_table":
            printed = output(sys.executable, EXAMPLES / f"{name}.py")
            self.assertRegex(printed, rf"^{name} against \S+: wins \d+, losses \d+, draws \d+\n\Z")

    def test_minimax_chooses_as_ours_does(self) -> None:
        minimax = example("minimax")
        ours = {iq: Opponent(f"minimax:{iq}") for iq in range(1, 10)}
        count = 0
        for count, game in enumerate(positions(Game("tictactoe"), set()), 1):
            # The early positions have large trees, so only a few of them get the full depth.
            is_deep = len(game.moves) >= 5 or len(game.moves) >= 2 and count % 16 == 0
            iq = 9 if is_deep else 1 + count % 3
            self.assertEqual(minimax(game, iq), ours[iq](game), (game, iq))
        self.assertEqual(count, 4520)

    def test_the_scorers_choose_as_ours_do(self) -> None:
        chance = random.Random(1)
        for name, ours in ("rule_scorer", "experience:1"), ("win_table", "wintable"):
            player, opponent = example(name), Opponent(ours)
            for game in [Game(size=9), Game(size="8x7", connect=4), Game("tictactoe")] * 3:
                while game.undo():
                    pass
                while not game.result:
                    self.assertEqual(player(game), opponent(game), (name, game))
                    game.play(chance.choice([opponent(game), chance.choice(game.legal_moves())]))

    def test_the_engine_plays_a_match_and_a_person(self) -> None:
        engine = EXAMPLES / "engine.py"
        flags = ["--games", "2", "--tolerance", "1m", "--stop-on-forfeit", "--quiet", "--json"]
        match = json.loads(output("narabe", "match", engine, "wintable", "--size", "9", *flags))
        self.assertEqual(match["games"][0]["moves"], match["games"][1]["moves"])

        typed = "a1\no1\na15\no15\na8\no8\nh1\nn\n"
        played = output("narabe", "play", "--plain", "--opponent", engine, typed=typed)
        self.assertRegex(played, r"(?i)engine\.py.* wins")


class Manual(unittest.TestCase):
    def test_its_code_runs_or_is_quoted_from_an_example(self) -> None:
        examples = "".join(path.read_text() for path in EXAMPLES.glob("*.py"))
        for page in "guide/own-player.md", "reference/python.md":
            text = (CHECKOUT / "docs" / page).read_text()
            blocks = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
            own = [code for code in blocks if code not in examples and "pettingzoo" not in code]
            self.assertTrue(own)
            output(sys.executable, "-c", "\n".join(own))

    def test_each_method_quotes_its_example(self) -> None:
        quoted = {"minimax": "minimax", "experience": "rule_scorer", "wintable": "win_table"}
        for page, example in quoted.items():
            text = (CHECKOUT / "docs/guide" / f"{page}.md").read_text()
            [code] = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
            self.assertIn(code, (EXAMPLES / f"{example}.py").read_text())
