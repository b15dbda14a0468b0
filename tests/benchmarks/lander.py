"""The springy frame under its tinkered controller, with every channel recorded."""

from tests.benchmarks.timing import best_of, report, with_the_compiler_off

SETUP = "import rocketlab as rl"
SECONDS = 30
FLY = f"rl.fly(rl.Lander(), rl.Hop(x=100), until={SECONDS})"


def main():
    names = {}
    exec(SETUP, names)
    compiled, plain = best_of(lambda: eval(FLY, names), 10), with_the_compiler_off(SETUP, FLY)
    report("lander, times the same with the compiler off", plain / compiled, ">= 100")
    report(
        "lander, times real time",
        SECONDS / compiled,
        ">= 1000",
        f"{compiled / SECONDS / 600 * 1e9:.0f} ns a step",
    )
