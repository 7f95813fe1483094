"""Learns the weights that steer the search in Ørkenvandring: python -m scripts.train_solver

Each round solves new deals with the weights so far. The weights are then fitted so that a position on a
winning line outranks others that the search held at the same depth.
"""

import math
from itertools import cycle

import numpy as np

from games.rules.game import deal
from games.rules.registry import rules_for
from games.solver.beam import Beam
from games.solver.kernels import orkenvandring
from games.solver.kernels.orkenvandring import WEIGHTS_FILE, WEIGHTS_SHAPE, WIDTH, OrkenvandringKernel

ROUNDS, DEALS, BEAM, RIVALS = 6, 2500, 250, 7
VARIANTS = [{"aces": False}, {"aces": True}, {"aces": False}, {"aces": False, "suits": "fixed"}]
random = np.random.default_rng(0)


def examples(options, seed, weights):
    """For each depth of a won search, the features of the winner and then of its rivals."""
    kernel = OrkenvandringKernel(deal(rules_for("orkenvandring", options), seed))
    kernel.weights = weights
    beam = Beam(kernel, BEAM, math.inf)
    layers = list(beam.layers(kernel.pack(kernel.game.position)[None], 1000))
    groups, row = [], 0
    for layer, (parents, _) in zip(layers[-2::-1], beam.history[::-1], strict=False) if beam.won else ():
        row = parents[row]
        if len(layer) > 4 * RIVALS:
            rows = [row, *random.integers(len(layer), size=RIVALS)]
            groups.append(np.array([kernel.features(layer[chosen]) for chosen in rows], np.int16))
    return groups


def fit(groups, epochs=4, batch=1024):
    """Softmax by Adam. Each weight is a sum of shared parts, so that rare features borrow from their kin."""
    kinds, matches, ranks, columns = np.indices(WEIGHTS_SHAPE).reshape(4, -1)
    offsets = columns - ranks + WIDTH
    parts = [kinds * 3 + matches, kinds * WIDTH + ranks, (kinds * 3 + matches) * 2 * WIDTH + offsets]
    parts.append(np.arange(len(kinds)))
    values, mean, square = ([np.zeros(part.max() + 1) for part in parts] for _ in range(3))
    steps = epochs * len(groups) // batch
    for step in range(steps):
        weights = sum(value[part] for value, part in zip(values, parts, strict=True))
        sample = groups[random.integers(len(groups), size=batch)]
        scores = weights[sample].sum(2)
        error = np.exp(scores - scores.max(1, keepdims=True))
        error /= error.sum(1, keepdims=True)
        error[:, 0] -= 1
        slope = np.bincount(sample.ravel(), error.repeat(sample.shape[2]), len(kinds)) / batch
        for n, part in enumerate(parts):
            gradient = np.bincount(part, slope) + 1e-3 * values[n]
            mean[n] += 0.1 * (gradient - mean[n])
            square[n] += 0.01 * (gradient**2 - square[n])
            values[n] -= 0.02 * (1 - step / steps) * mean[n] / (np.sqrt(square[n]) + 1e-6)
    return weights.astype(np.float32).round(2)


def first_guess():
    weights = np.zeros(WEIGHTS_SHAPE, np.float32)
    weights[orkenvandring.IN_RUN], weights[orkenvandring.FOLLOWS] = 1, 0.2
    weights[orkenvandring.A_GAP, :, orkenvandring.KING] = -2
    return weights.ravel()


weights, groups = first_guess(), []
for number in range(ROUNDS):
    seeds = (f"train-{number}-{n}" for n in range(DEALS))
    found = [examples(options, seed, weights) for options, seed in zip(cycle(VARIANTS), seeds)]
    groups += [group for each in found for group in each]
    print(f"Round {number}: won {sum(map(bool, found)) / DEALS:.1%}", flush=True)
    weights = fit(np.array(groups))
    np.savetxt(WEIGHTS_FILE, weights.reshape(-1, WIDTH), "%g", header="Written by scripts/train_solver.py.")
