"""Times the Rust trainer against the same network in PyTorch, on the same games and one core each.

    python train/benches/pytorch.py target/release/narabe-train FOLDER

FOLDER holds shards of one board size. PyTorch is let off lightly: its lines are looked up before
its clock starts, and it neither consults the tables nor sums each line's vector from parts.
"""

import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

VIEW, BLOCK, REACH, HALVES, OFF_BOARD = 16, 4, 4, 121, 3
GAMES_PER_BATCH, EPOCHS = 32, 2
Numbers: TypeAlias = NDArray[np.int64]


@dataclass
class Batch:
    """Some games' positions. A spot is an empty point with a stone on one of its lines."""

    across: int
    rows: Tensor  # by spot, view and direction
    positions: Tensor  # by spot
    blocks: Tensor  # by spot
    best: Tensor  # by spot: whether the search chose it
    chances: Tensor  # by position


def games(folder: Path) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
    """For each game: its boards as the mover sees them, the best points, and the scores."""
    for path in sorted(folder.glob("*.shard")):
        data = path.read_bytes()
        width, height, count = struct.unpack_from("<BB13xI", data, 10)
        at = 29
        for _ in range(count):
            stones, moves = struct.unpack_from("<BH", data, at + 1)
            opening = np.frombuffer(data, np.uint8, 2 * stones, at + 4).reshape(-1, 2)
            turns = np.frombuffer(data, np.uint8, 6 * moves, at + 4 + 2 * stones).reshape(-1, 6)
            at += 4 + 2 * stones + 6 * moves
            boards = np.zeros((stones + moves, width, height), np.int64)
            for ply, (x, y) in enumerate([*opening, *turns[:, :2]]):
                boards[ply + 1 :: 2, x, y], boards[ply + 2 :: 2, x, y] = 2, 1
            scores = turns[:, 4:].copy().view("<i2")[:, 0]
            yield boards[stones:], turns[:, 2:4].astype(np.int64), scores.astype(np.int64)


def line_rows(boards: Numbers) -> tuple[Numbers, NDArray[np.bool_]]:
    """Each point's four rows of weights, and whether a stone lies on its lines."""
    _, width, height = boards.shape
    padded = np.pad(boards, [(0, 0), (REACH, REACH), (REACH, REACH)], constant_values=OFF_BOARD)
    rows = []
    near = np.zeros(boards.shape, bool)
    for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
        halves = np.zeros((2, *boards.shape), np.int64)
        for half, sign in zip(halves, (1, -1), strict=True):
            for step in range(1, REACH + 1):
                x = REACH + sign * step * dx
                y = REACH + sign * step * dy
                cells = padded[:, x : x + width, y : y + height]
                half += 3 ** (step - 1) * ((cells + 1) % 4)
                near |= cells % OFF_BOARD != 0
        high = halves.max(0)
        low = halves.min(0)
        rows.append(high * (high + 1) // 2 + low)
    return np.stack(rows, -1), near


def batch_of(some: list[tuple[Numbers, Numbers, Numbers]]) -> Batch:
    boards, best, scores = (np.concatenate(part) for part in zip(*some, strict=True))
    (ours, near), (theirs, _) = line_rows(boards), line_rows(-boards % 3)
    position, x, y = spots = np.nonzero(near & (boards == 0))
    across = -(-max(boards.shape[1:]) // BLOCK)
    return Batch(
        across,
        torch.from_numpy(np.stack([ours[spots], theirs[spots]], 1)),
        torch.from_numpy(position.copy()),
        torch.from_numpy((position * across + x // BLOCK) * across + y // BLOCK),
        torch.from_numpy((best[position, 0] == x) & (best[position, 1] == y)),
        torch.sigmoid(torch.from_numpy(scores) / 200),
    )


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.lines = nn.EmbeddingBag(HALVES * (HALVES + 1) // 2, VIEW, mode="sum")
        nn.init.uniform_(self.lines.weight, -0.1, 0.1)
        self.threshold = nn.Parameter(torch.zeros(2 * VIEW))
        self.to_hidden = nn.Linear(4 * VIEW, 2 * VIEW)
        self.to_value = nn.Linear(2 * VIEW, 1)
        self.to_policy = nn.Linear(2 * VIEW, 2 * VIEW)

    def forward(self, batch: Batch) -> Tensor:
        """The loss."""
        count = len(batch.chances)
        across = batch.across
        spots = functional.hardtanh(self.lines(batch.rows.view(-1, 4)), 0, 4).view(-1, 2 * VIEW)
        blocks = torch.zeros(count * across**2, 2 * VIEW).index_add(0, batch.blocks, spots)
        blocks = blocks.view(count, across, across, -1).permute(0, 3, 1, 2)
        squares = functional.avg_pool2d(blocks, 2, 1, 1) - self.threshold[:, None, None]
        pooled = torch.cat([blocks.sum((2, 3)) / 16, squares.relu().sum((2, 3)) / 6], 1)
        hidden = self.to_hidden(pooled).relu()
        value = self.to_value(hidden)[:, 0]
        ratings = (spots * self.to_policy(hidden).index_select(0, batch.positions)).sum(1)
        odds = torch.ones(count).index_add(0, batch.positions, ratings.exp())
        policy = (odds.log().sum() - ratings[batch.best].sum()) / count
        return functional.binary_cross_entropy_with_logits(value, batch.chances) + 0.15 * policy


def main(trainer: str, folder: Path) -> None:
    torch.set_num_threads(1)
    everything = list(games(folder))
    starts = range(0, len(everything), GAMES_PER_BATCH)
    batches = [batch_of(everything[start : start + GAMES_PER_BATCH]) for start in starts]
    positions = EPOCHS * sum(len(batch.chances) for batch in batches)

    network = Network()
    adam = torch.optim.AdamW(network.parameters(), 0.003, fused=True)
    started = time.perf_counter()
    for batch in EPOCHS * batches:
        adam.zero_grad()
        network(batch).backward()
        adam.step()
    pytorch = positions / (time.perf_counter() - started)

    with tempfile.TemporaryDirectory() as scratch:
        flags = ["--epochs", str(EPOCHS), "--out", f"{scratch}/network.bin"]
        started = time.perf_counter()
        subprocess.run([trainer, "network", folder, *flags], check=True, capture_output=True)
        rust = positions / (time.perf_counter() - started)
    print(f"positions a second: Rust {rust:.0f}, PyTorch {pytorch:.0f}; ratio {rust / pytorch:.1f}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
