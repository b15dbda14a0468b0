"""A whole flight to orbit, the autopilot's rehearsals included."""

from tests.benchmarks.timing import best_of, report, with_the_compiler_off

SETUP = "import rocketlab as rl; falcon = rl.Vehicle.preset('falcon9'); rl.Atmosphere.standard()"
FLY = "rl.fly(falcon, rl.Autopilot(altitude=200e3))"


def main():
    names = {}
    exec(SETUP, names)
    compiled, plain = best_of(lambda: eval(FLY, names)), with_the_compiler_off(SETUP, FLY)
    report(
        "fly to orbit, times the same with the compiler off",
        plain / compiled,
        ">= 50",
        f"{compiled * 1e3:.0f} ms",
    )
