"""Self-play and matches on a real Ray cluster: two nodes, on loopback."""

import contextlib
import os
import socket
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

import psutil
from programs import BUILD, PATIENCE, contents, finish, narabe, refusal, start

NETWORK = Path("crates/engine/tables/network.bin").resolve()


def eventually(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


def tasks_under(process):
    """The tasks' processes that a node is running."""
    try:
        return [it for it in process.children(recursive=True) if it.cmdline()[1:] == ["task"]]
    except psutil.Error:
        return []


def freeze_a_task(process):
    """Stops one of a node's tasks in mid-run, if there is one, so that it cannot finish."""
    for task in tasks_under(process):
        with contextlib.suppress(psutil.Error):
            task.suspend()
            if task.cmdline():
                return task
    return None


def games_of(results):
    """The games without their times."""
    for game in results["games"]:
        del game["usage"]
        for stats in filter(None, game["move_stats"]):
            del stats["time_ms"]
    return results["games"]


class OnCluster(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        home = cls.enterClassContext(tempfile.TemporaryDirectory(prefix="ray"))
        # Without this file, Ray's head asks the clouds' metadata addresses where it is running.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        settings = {
            "HOME": home,
            "RAY_TMPDIR": home,
            "TMPDIR": home,
            "NARABE_PYTHON": sys.executable,
            "RAY_USAGE_STATS_ENABLED": "0",
            # Whatever its name says, this keeps Ray to loopback on every system.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        cls.enterClassContext(mock.patch.dict(os.environ, settings))
        from ray.cluster_utils import Cluster

        cls.cluster = Cluster()
        cls.addClassCleanup(cls.cluster.shutdown)
        cls.head = cls.add_node(include_dashboard=False)
        cls.ray = f"--ray {cls.cluster.address}"

    @classmethod
    def add_node(cls, **more):
        return cls.cluster.add_node(num_cpus=1, object_store_memory=200 << 20, **more)

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def second_node(self):
        """The node, and the process under which its workers run."""
        node = self.add_node()
        self.addCleanup(
            lambda: node in self.cluster.worker_nodes and self.cluster.remove_node(node)
        )
        return node, psutil.Process(node.all_processes["raylet"][0].process.pid)

    def test_selfplay_that_loses_a_node_gives_the_shards_of_one_machine(self):
        node, raylet = self.second_node()
        flags = f"--size 9 --games 350 --nodes 40 --network {NETWORK}"
        run = start("narabe", f"selfplay there {flags} {self.ray}", self.folder)
        task = eventually(lambda: freeze_a_task(raylet))
        self.cluster.remove_node(node, allow_graceful=False)
        self.addCleanup(lambda: task.is_running() and task.kill())
        self.assertIn("350 were played now", finish(run))
        narabe(f"selfplay here {flags}", self.folder)
        self.assertEqual(len(contents(self.folder / "here")), 4)
        self.assertEqual(contents(self.folder / "there"), contents(self.folder / "here"))

    def test_a_match_that_loses_a_worker_has_each_game_once(self):
        _, raylet = self.second_node()
        players = f"engine,network={NETWORK} engine:6"
        match = f"match {players} --size 11 --nodes 1000 --games 8 --openings balanced --quiet"
        run = start("narabe", f"{match} --save games.jsonl {self.ray}", self.folder)
        task = eventually(lambda: freeze_a_task(raylet))
        task.parent().kill()
        self.addCleanup(lambda: task.is_running() and task.kill())
        finish(run)
        self.assertEqual(len((self.folder / "games.jsonl").read_text().splitlines()), 1 + 8)
        saved = narabe(f"{match} --save games.jsonl", self.folder)
        self.assertEqual(games_of(saved), games_of(narabe(match, self.folder)))

    def test_outside_engines_play_a_book_as_they_do_on_one_machine(self):
        (self.folder / "book.txt").write_text("h8 i9 k6\n")
        (self.folder / "own.bin").write_bytes(NETWORK.read_bytes())
        engine = f"{BUILD}/pbrain-narabe,dir=.,arg=--network,arg=own.bin"
        match = f"match {engine} wintable --stop-on-forfeit --game renju --nodes 300 --games 4"
        match += " --openings book.txt --quiet"
        there = narabe(f"{match} {self.ray}", self.folder)
        self.assertEqual(games_of(there), games_of(narabe(match, self.folder)))

    def test_the_loop_takes_the_address(self):
        climb = "climb run --generations 1 --games 1 --nodes 30 --match-nodes 30 --match-games 2"
        head = psutil.Process(self.head.all_processes["raylet"][0].process.pid)
        run = start("narabe-train", f"{climb} {self.ray}", self.folder)
        eventually(lambda: tasks_under(head))
        self.assertIn("Generation 1: rejected", finish(run))

    def test_what_cannot_work_is_refused_and_does_not_wait(self):
        def refused(line, **settings):
            return refusal("narabe", line, self.folder, os.environ | settings)

        self.assertIn(
            "no node has the 5 CPU", refused(f"match engine engine --threads 5 {self.ray}")
        )
        self.assertIn("HOST:PORT", refused("selfplay games --ray head"))
        self.assertIn(
            "cannot start absent", refused("selfplay games --ray auto", NARABE_PYTHON="absent")
        )
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{deaf.getsockname()[1]}"
            self.assertRegex(refused(f"selfplay games --ray {address}"), f"{address}: .*refused")
