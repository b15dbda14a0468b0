import math

import numpy as np
import pytest
from scipy import stats

import rocketlab as rl
from rocketlab.kernels import noise


def test_the_numbers_are_normal_and_independent_across_steps_streams_and_seeds():
    draws = np.array(
        [
            [noise.normal_pair(seed, stream, step) for step in range(20_000)]
            for seed, stream in ((0, 0), (0, 1), (1, 0))
        ]
    )
    assert stats.kstest(draws.ravel(), "norm").pvalue > 0.01
    series = np.vstack([*draws.transpose(0, 2, 1), np.roll(draws[0, :, 0], 1)])
    assert np.abs(np.corrcoef(series) - np.eye(7)).max() < 0.025


@pytest.mark.parametrize("steps", [1, 50])
def test_gbm_has_the_mean_and_the_variance_of_theory_at_any_step(steps):
    ends = rl.gbm_paths(start=3, drift=0.1, sigma=0.4, dt=2 / steps, steps=steps, paths=100_000)[
        :, -1
    ]
    assert ends.mean() == pytest.approx(3 * math.exp(0.2), rel=0.006)
    assert np.log(ends).var() == pytest.approx(0.32, rel=0.015)
