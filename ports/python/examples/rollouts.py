"""Spreads rollouts over Ray's workers, and shows that they end on the hashes of a single process.

Usage: python rollouts.py [--address ADDRESS]. Each machine of a cluster needs `pip install lockball ray`.
"""

import argparse

import numpy as np
import ray

import lockball

WORLDS, STEPS = 16, 300


def rollout(start: lockball.World, seed: int) -> list[int]:
    """Random play in copies of one world. NumPy promises these random bits in every release."""
    batch = lockball.Batch([start] * WORLDS, threads=1)
    bits = np.random.PCG64(seed)
    for _ in range(STEPS):
        choices = bits.random_raw((WORLDS, start.car_count, 8)) % 3
        actions = np.concatenate([choices[..., :5] - 1.0, choices[..., 5:] == 0], axis=-1)
        state = batch.step(actions, ticks=8)
        batch.reset(state["goals"].any(axis=1))
    return [int(hash_) for hash_ in batch.hashes()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", default="local", help="of a Ray cluster; by default a local one is started")
    parser.add_argument("--rollouts", type=int, default=8)
    options = parser.parse_args()

    start, seeds = lockball.Game().free_play(team_size=2), range(options.rollouts)
    ray.init(options.address, include_dashboard=False)
    spread = ray.get([ray.remote(rollout).remote(start, seed) for seed in seeds])
    if spread != [rollout(start, seed) for seed in seeds]:
        raise SystemExit("The workers' hashes differ from this process's.")
    print(f"All {len(spread) * WORLDS} worlds agree. The first ends on {spread[0][0]:016x}.")


if __name__ == "__main__":
    main()
