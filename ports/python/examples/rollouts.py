"""Spreads rollouts over Ray's workers, and shows that they end on the hashes of a single process.

Usage: python rollouts.py [--address ADDRESS]. Each machine of a cluster needs `pip install lockball ray`.
"""

import argparse

import numpy as np
import ray

import lockball

WORLDS, STEPS = 16, 300


def rollout(env: lockball.VectorEnv, seed: int) -> list[int]:
    """Random play. NumPy promises these random bits in every release."""
    env.reset(seed=seed)
    bits = np.random.PCG64(seed)
    for _ in range(STEPS):
        env.step(bits.random_raw(env.num_envs) % len(env.action_table))
    return [world.hash() for world in env.worlds()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", default="local", help="of a Ray cluster; by default a local one is started")
    parser.add_argument("--rollouts", type=int, default=8)
    options = parser.parse_args()

    env = lockball.VectorEnv(WORLDS, team_size=2, starts="random", timeout_seconds=8, threads=1)
    seeds = range(options.rollouts)
    ray.init(options.address, include_dashboard=False)
    spread = ray.get([ray.remote(rollout).remote(env, seed) for seed in seeds])
    if spread != [rollout(env, seed) for seed in seeds]:
        raise SystemExit("The workers' hashes differ from this process's.")
    print(f"All {len(spread) * WORLDS} worlds agree. The first ends on {spread[0][0]:016x}.")


if __name__ == "__main__":
    main()
