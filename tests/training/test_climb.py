"""The training loop, on one machine."""

import json
import tempfile
import unittest
from pathlib import Path

from programs import finish, narabe, refusal, start

CLIMB = "climb run --games 12 --nodes 30 --epochs 1 --match-nodes 30 --match-games 16"
# Any network passes the first of these tests, and none passes the second.
LENIENT = "--sprt=-1000,-100,0.3,0.3"
STERN = "--sprt 900,1000"
OWN_NETWORK = Path(__file__).parents[2] / "crates/engine/tables/fixed-levels.bin"


class Climb(unittest.TestCase):
    def test_only_an_accepted_network_becomes_the_best_and_a_run_resumes(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        run = folder / "run"

        def climb(flags):
            return finish(start("narabe-train", f"{CLIMB} {flags}", folder))

        def network(name):
            return (run / name).read_bytes()

        first = climb(f"--generations 1 {LENIENT}")
        self.assertIn("Generation 1: accepted", first)
        self.assertEqual(network("best.bin"), network("001/network.bin"))
        self.assertNotEqual(network("best.bin"), network("start.bin"))

        both = climb(f"--generations 2 {STERN}")
        self.assertTrue(both.startswith(first + "Generation 2: rejected"), both)
        self.assertEqual(network("best.bin"), network("001/network.bin"))
        cards = [json.loads((run / name / "card.json").read_text()) for name in ("001", "002")]
        self.assertEqual([card["course"]["games"] for card in cards], [15, 30])

        # Each game of the mix has a journal of its own, as `narabe match` keeps one.
        match = "match engine,name=new,network=run/002/network.bin"
        match += " engine,name=best,network=run/001/network.bin --nodes 30 --games 4 --seed 2"
        match += " --game renju --openings balanced --draw-after 130 --memory 32MB"
        journal = run / "002/match-renju-15x15.jsonl"
        results = narabe(f"{match} --quiet --save {journal}", folder)
        parts = cards[1]["trial"]["parts"]
        renju = next(outcome for game, outcome in parts if "renju" in game)
        self.assertEqual((len(parts), results["players"][0]["wins"]), (6, renju["wins"]))

        # As if it had been ended in the middle of the match.
        (run / "002/card.json").unlink()
        games = journal.read_text().splitlines(keepends=True)
        journal.write_text("".join(games[:3]))
        self.assertIn("Generation 2: rejected", climb(f"--generations 2 {STERN}"))

        (run / "001/network.bin").write_bytes(network("best.bin")[:-1])
        complaint = refusal("narabe-train", f"{CLIMB} --generations 3", folder)
        self.assertIn("network.bin: the network is damaged", complaint)

    def test_a_network_in_the_folder_is_climbed_from_and_not_overwritten(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        best = folder / "run/best.bin"
        best.parent.mkdir()
        best.write_bytes(OWN_NETWORK.read_bytes())
        complaint = refusal("narabe-train", CLIMB, folder)
        self.assertIn("best.bin would be overwritten", complaint)

        best.rename(best.with_name("start.bin"))
        finish(start("narabe-train", f"{CLIMB} --generations 1 {STERN}", folder))
        self.assertEqual(best.read_bytes(), OWN_NETWORK.read_bytes())

    def test_the_gate_counts_time_unless_it_is_given_nodes(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        climb = "climb run --generations 1 --games 1 --nodes 30 --epochs 1 --match-games 2"
        card = finish(start("narabe-train", f"{climb} --match-millis 1", folder))
        self.assertIn("1 ms a move", card)
        header = (folder / "run/001/match-caro-15x15.jsonl").read_text().splitlines()[0]
        self.assertEqual(json.loads(header)["setup"]["player 1 time"], "1ms")


class Output(unittest.TestCase):
    def test_a_file_that_cannot_be_written_is_refused_before_the_games_are_read(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "folder").mkdir()
        culprits = {"no/a.bin": "no/a.bin", "folder": "folder", "a.bin": "games"}
        for command in ("network", "tables"):
            for out, culprit in culprits.items():
                complaint = refusal("narabe-train", f"{command} games --out {out}", folder)
                self.assertIn(f"{culprit}: ", complaint)
        self.assertFalse((folder / "a.bin").exists())


class Weigh(unittest.TestCase):
    def test_each_change_gets_a_figure_however_absurd_it_is(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        weigh = "weigh aspiration_delta=-5,-2000 four_extension=2000 --pairs 2 --millis 1"
        report = finish(start("narabe-train", weigh, folder))
        self.assertRegex(report, r"aspiration_delta -5 to -2000: [-+]\d+ \+/- \d+ Elo")
        self.assertIn("four_extension", report)
