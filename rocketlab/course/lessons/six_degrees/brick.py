"""Lesson 20's tumbling brick, and the step that turns it."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.course import FunctionExercise
from rocketlab.course.lessons.six_degrees import views
from rocketlab.flight.plain_python import like_state
from rocketlab.kernels import rotation
from rocketlab.kernels.jit import Array
from rocketlab.kernels.rocket import ATTITUDE, SPIN
from rocketlab.ui import Choice, Lab, Shot, Slider
from rocketlab.ui.scenes.brick import BRICK_SIDES, BrickScene

BRICK_MASS, BRICK_SECONDS = 2.5, 6.0
TICKS_IN_A_STEP = 4  # the brick's own steps are sized for RK4, and too long for a plain tick


def brick(axis: str = "middle", spin_deg_s: float = 300, wobble_percent: float = 5) -> rl.RigidBody:
    """Spun about one of its axes, and a little about the other two."""
    squares = BRICK_SIDES**2
    shares = [1 if name.lower() == axis else wobble_percent / 100 for name in views.AXES]
    return rl.RigidBody(
        mass=BRICK_MASS,
        inertia=tuple(BRICK_MASS * (squares.sum() - squares) / 12),
        height=500,
        spin_deg_s=tuple(spin_deg_s * share for share in shares),
    )


def fly_with(turn: Callable[..., Any], body: rl.RigidBody) -> rl.Flight:
    """The midpoint method, except that `turn` alone moves the attitude."""

    def step(rates: Any, t: float, state: Array, dt: float) -> Array:
        halfway = state + dt / 2 * rates(t, state)
        new = state + dt * rates(t + dt / 2, halfway)
        q = state[ATTITUDE:SPIN]
        for _ in range(TICKS_IN_A_STEP):
            turned = turn(q, halfway[SPIN:].copy(), dt / TICKS_IN_A_STEP)
            q = like_state(turned, 4, "quaternion_step")
        if not 0 < np.linalg.norm(q) < math.inf:
            raise rl.BadInput(f"quaternion_step returned {q.tolist()}, which is no attitude.")
        new[ATTITUDE:SPIN] = q
        return new

    return rl.fly(body, method=step, until=BRICK_SECONDS)


def flips(flight: rl.Flight) -> int:
    """How often the spin that it was given changes its sign."""
    spins = [flight[name] for name in views.SPINS]
    return int(np.count_nonzero(np.diff(max(spins, key=lambda spin: spin[0]) > 0)))


def _spins(shot: Shot, time: float) -> dict[str, str]:
    now = shot.flight.at(time)
    return {
        f"About the {axis.lower()} axis": f"{round(now[name])}°/s".replace("-", "−")
        for axis, name in zip(views.AXES, views.SPINS, strict=True)
    }


def _brick_story(shot: Shot) -> str:
    *_, ours = shot.flights.values()
    count = flips(ours)
    times = {1: "once", 2: "twice"}.get(count, f"{count} times")
    told = f"It flips over {times}" if count else "It does not flip"
    told += f" in {BRICK_SECONDS:.0f} s, with no torque on it at all."
    if shot.flight is ours:
        return told
    mine, right = (
        np.array([flight.last[f"quaternion_{part}"] for part in "wxyz"])
        for flight in (shot.flight, ours)
    )
    size = np.linalg.norm(mine)
    apart = 2 * math.degrees(math.acos(min(abs(mine @ right) / size, 1)))
    return f"{told} Yours ends {apart:.0f}° from ours, with a quaternion of length {size:.3f}."


def brick_lab(turn: Callable[..., Any] | None = None) -> Lab:
    """With the learner's brick beside ours, once they have a step for it."""
    is_theirs = turn is not None and step_exercise.is_tried(turn)

    def toss(
        axis: str = "middle" if turn else "long", spin_deg_s: float = 300, wobble_percent: float = 5
    ) -> dict[str, rl.Flight]:
        body = brick(axis, spin_deg_s, wobble_percent)
        ours = {"Ours": rl.fly(body, until=BRICK_SECONDS)}
        return {"Yours": fly_with(turn, body)} | ours if turn and is_theirs else ours

    return Lab(
        toss,
        title="Toss a brick",
        name="mine" if turn else "brick",
        axis=Choice({f"{name} axis": name.lower() for name in views.AXES}, label="Spin it about"),
        spin_deg_s=Slider(60, 360, 10, label="Spin"),
        wobble_percent=Slider(0, 20, 0.5, label="Wobble", unit="%"),
        views=[BrickScene(), views.spin_chart()],
        presets={f"{name} axis": {"axis": name.lower()} for name in views.AXES},
        readouts=[_spins],
        story=_brick_story,
        cursor=0.0,
        view_height=290,
    )


def quaternion_rate(q: Any, spin: Any) -> Array:
    """The kernel, for lists and arrays as well as tuples."""
    w, x, y, z = map(float, q)
    p, r, s = map(float, spin)
    return np.array(rotation.quaternion_rate((w, x, y, z), (p, r, s)))


def quaternion_step(q: Array, spin: Array, dt: float) -> Array:
    new = q + quaternion_rate(q, spin) * dt
    return new / np.linalg.norm(new)


def _stretched(q: Array, spin: Array, dt: float) -> Array:
    return q + quaternion_rate(q, spin) * dt


step_exercise = FunctionExercise(
    quaternion_step,
    [
        (np.array([1.0, 0.0, 0.0, 0.0]), np.array([0.0, 4.0, 0.0]), 0.1),
        (np.array([0.5, 0.5, -0.5, 0.5]), np.array([1.0, -2.0, 3.0]), 0.2),
        (np.array([0.0, 0.6, 0.0, 0.8]), np.array([-5.0, 0.5, 2.0]), 0.05),
    ],
    slips={
        _stretched: "It turns the right way, but it has grown. Divide it by its length.",
        lambda q, spin, dt: (new := _stretched(q, spin, dt)) / (new @ new): (
            "You divided by the sum of the squares. The length is the square root of that."
        ),
        lambda q, spin, dt: _stretched(q, spin, dt) / len(q): (
            "len counts the numbers, and is always 4. The length of the arrow is np.linalg.norm."
        ),
        lambda q, spin, dt: quaternion_step(q, spin, 1.0): (
            "That is a whole second's turn. Multiply the rate by dt."
        ),
        lambda q, spin, dt: quaternion_step(q, spin, dt / 2): (
            "It turns half as far as it should. The ½ is already inside quaternion_rate."
        ),
    },
    praise="Run the next cell, and your step will turn a brick of its own.",
    hints=[
        "As in every tick so far, the new value is the old one plus its rate times `dt`.",
        "`np.linalg.norm(new)` is the length of `new`, and an array can be divided by a number.",
    ],
    working="A step along a tangent always lands outside the circle. Dividing brings it back.",
)
