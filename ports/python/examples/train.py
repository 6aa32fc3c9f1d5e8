"""Trains one policy for both cars of a 1v1 with skrl's PPO, and prints how often it touches the ball as it learns.

Usage: python train.py [--steps STEPS]. It needs `pip install skrl torch`. The policy is saved as policy.pt,
and an episode now and then in the folder replays.
"""

import argparse
import time
from typing import Any

import gymnasium
import torch
from skrl.agents.torch.ppo import PPO
from skrl.envs.wrappers.torch import wrap_env
from skrl.memories.torch import RandomMemory
from skrl.trainers.torch import SequentialTrainer
from skrl.utils import set_seed
from skrl.utils.model_instantiators.torch import categorical_model, deterministic_model

import lockball

WORLDS, ROLLOUT_STEPS = 256, 32
STEPS_A_MINUTE = 900
"""Of the game's time."""


class TouchReport(gymnasium.vector.VectorWrapper):
    steps, touches = 0, 0.0

    def step(self, actions: Any) -> Any:
        *outcome, info = self.env.step(actions)
        self.steps, self.touches = self.steps + 1, self.touches + info["touch"].mean()
        if self.steps % STEPS_A_MINUTE == 0:
            print(f"{time.process_time() / 60:4.1f} CPU-minutes: {self.touches:5.2f} touches a car a minute")
            self.touches = 0.0
        return *outcome, info


def learner(env: Any) -> PPO:
    spaces = {"observation_space": env.observation_space, "action_space": env.action_space}
    network = [{"name": "net", "input": "OBSERVATIONS", "layers": [128, 128], "activations": "relu"}]
    models = {
        "policy": categorical_model(**spaces, network=network, output="ACTIONS"),
        "value": deterministic_model(**spaces, network=network, output="ONE"),
    }
    settings = {
        "rollouts": ROLLOUT_STEPS,
        "learning_epochs": 2,
        "mini_batches": 8,
        "entropy_loss_scale": 0.005,
        "experiment": {"write_interval": 0, "checkpoint_interval": 0},
    }
    memory = RandomMemory(memory_size=ROLLOUT_STEPS, num_envs=env.num_envs)
    return PPO(models=models, memory=memory, cfg=settings, **spaces)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20 * STEPS_A_MINUTE, help="of each world")
    settings = {"timesteps": parser.parse_args().steps, "headless": True, "disable_progressbar": True}

    set_seed(0)
    torch.set_num_threads(1)
    worlds = lockball.VectorEnv(
        WORLDS,
        rewards={"touch": 1, "speed_to_ball": 0.05, "ball_to_goal": 0.1, "goal": 2},
        zero_padding=None,
        record=lockball.Recording("replays", range(0, 10**9, 2000)),
        threads=1,
    )
    env = wrap_env(TouchReport(worlds), wrapper="gymnasium", verbose=False)
    agent = learner(env)
    SequentialTrainer(env=env, agents=agent, cfg=settings).train()
    agent.save("policy.pt")
    worlds.close()


if __name__ == "__main__":
    main()
