"""A PettingZoo environment for any of narabe's games. It needs the extra `narabe[pettingzoo]`.

`player_0` has Black. An action is `y * width + x`, from the top left. An observation has the
agent's stones and the other's as two planes, and a mask of the legal actions. A win gives 1 and a
loss -1.
"""

import operator
from typing import Any, ClassVar, TypeAlias

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    error.add_note("narabe.pettingzoo needs PettingZoo: pip install pettingzoo")
    raise

from . import Game, IllegalMove, SetupError

__all__ = ["NarabeEnv", "env", "raw_env"]

Observation: TypeAlias = dict[str, NDArray[np.int8]]

AGENTS = {"black": "player_0", "white": "player_1"}


class NarabeEnv(AECEnv[str, Observation, int]):
    """The bare environment, in which an illegal action raises `IllegalMove`."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "narabe_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: str = "gomoku",
        *,
        size: int | str | None = None,
        connect: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise SetupError(f"render_mode is ansi, human or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._start = Game(game, size=size, connect=connect)
        self.game = self._start.copy()
        """The game so far, for an opponent to think about or a notebook to draw."""
        self._points = [self.game.point(x, y) for x, y in self.game.board()]
        self._actions = {point: action for action, point in enumerate(self._points)}
        self.possible_agents = list(AGENTS.values())
        self.action_spaces = {
            agent: spaces.Discrete(len(self._points)) for agent in AGENTS.values()
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self.game.height, self.game.width, 2), np.int8),
                action_mask=spaces.Box(0, 1, (len(self._points),), np.int8),
            )
            for agent in AGENTS.values()
        }

    def action_of(self, point: str) -> int:
        """The action that plays a point such as "h8"."""
        x, y = self.game.xy(point)
        return y * self.game.width + x

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = self._start.copy()
        self.agents = list(self.possible_agents)
        self.agent_selection = AGENTS[self.game.to_move]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        planes = np.zeros((self.game.height, self.game.width, 2), np.int8)
        for (x, y), stone in self.game.board().items():
            if stone:
                planes[y, x, int(AGENTS[stone] != agent)] = 1
        mask = np.zeros(len(self._points), np.int8)
        if agent == AGENTS[self.game.to_move]:
            mask[[self._actions[point] for point in self.game.legal_moves()]] = 1
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError("only an agent whose game is over takes the action None")
        if not 0 <= operator.index(action) < len(self._points):
            raise IllegalMove(f"actions run from 0 to {len(self._points) - 1}, not {action}")
        self.game.play(self._points[action])
        # No action passes, so a side whose every point is forbidden passes by itself in renju.
        # In omok it cannot, and the game is a draw.
        if self.game.legal_moves() == ["pass"]:
            self.game.play("pass")
        if not self.game.legal_moves():
            self.terminations = dict.fromkeys(self.agents, True)
            if winner := AGENTS.get(self.game.result or "draw"):
                self.rewards = {agent: 1 if agent == winner else -1 for agent in self.agents}
            self._accumulate_rewards()
        self.agent_selection = AGENTS[self.game.to_move]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
            return None
        return str(self.game)

    def close(self) -> None:
        """There is nothing to release."""


raw_env = NarabeEnv


def env(
    game: str = "gomoku",
    *,
    size: int | str | None = None,
    connect: int | None = None,
    render_mode: str | None = None,
) -> AECEnv[str, Observation, int]:
    """The environment, wrapped as PettingZoo's own board games are: an illegal action loses."""
    bare = NarabeEnv(game, size=size, connect=connect, render_mode=render_mode)
    lenient = wrappers.TerminateIllegalWrapper(bare, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(lenient))
