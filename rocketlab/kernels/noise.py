"""Random numbers that depend only on a seed, a stream and a step; and the paths made of them."""

import math

from numpy import uint64

from rocketlab.kernels.jit import Array, kernel


@kernel
def scrambled(bits: uint64) -> uint64:
    """The SplitMix64 finaliser of Steele, Lea and Flood (2014)."""
    bits = (bits ^ (bits >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return bits ^ (bits >> uint64(31))


@kernel
def normal_pair(seed: int, stream: int, step: int) -> tuple[float, float]:
    """Two independent standard normal numbers, by Marsaglia's polar method."""
    golden = uint64(0x9E3779B97F4A7C15)
    bits = (
        scrambled(scrambled(uint64(seed) + golden) + uint64(stream) * golden)
        + uint64(step) * golden
    )
    while True:
        bits = scrambled(bits + golden)
        x = (float(bits >> uint64(32)) + 0.5) / 2**31 - 1
        y = (float(bits & uint64(0xFFFFFFFF)) + 0.5) / 2**31 - 1
        squared = x * x + y * y
        if squared < 1.0:
            stretch = math.sqrt(-2 * math.log(squared) / squared)
            return x * stretch, y * stretch


@kernel
def gbm_step(value: float, drift: float, sigma: float, dt: float, normal: float) -> float:
    """dS = μ·S·dt + σ·S·dW, solved exactly: the logarithm takes a normal step."""
    return value * math.exp((drift - sigma**2 / 2) * dt + sigma * math.sqrt(dt) * normal)


@kernel
def fill_gbm_paths(paths: Array, drift: float, sigma: float, dt: float, seed: int) -> None:
    """Each row carries on from its first value."""
    for path in range(paths.shape[0]):
        for step in range(1, paths.shape[1]):
            normal = normal_pair(seed, path, step)[0]
            paths[path, step] = gbm_step(paths[path, step - 1], drift, sigma, dt, normal)


@kernel
def dryden_step(
    first: float, second: float, lengths: float, a: float, b: float
) -> tuple[float, float]:
    """Two lags in series, driven by white noise, after so many length scales of air have passed.

    The step is exact, so the statistics do not depend on its size. `first` has unit variance.
    """
    decay = math.exp(-lengths)
    own = -math.expm1(-2 * lengths)
    shared = own / 2 - lengths * decay**2
    rest = own / 2 - lengths * (1 + lengths) * decay**2 - shared**2 / own
    root = math.sqrt(own)
    return decay * first + root * a, decay * (
        second + lengths * first
    ) + shared / root * a + math.sqrt(max(rest, 0.0)) * b


@kernel
def dryden_across(first: float, second: float) -> float:
    """Dryden's filter for gusts across the wind, (1 + √3·s)/(1 + s)², at unit variance."""
    return (math.sqrt(3) * first + (1 - math.sqrt(3)) * second) / math.sqrt(2)
