import ast
import re
from pathlib import Path

import pytest

import rocketlab as rl
from rocketlab.flight.event_names import EVENT_NAMES

NAMED_AT_THE_TOP = "burn in"


class Logger:
    """None of its events happens, and each looks like one of ours."""

    def __init__(self):
        self.event = "landings"

    def start(self, sim):
        for name in ("apogey", self.event, NAMED_AT_THE_TOP):
            sim.when("altitude_m", above=1e6, then=lambda name=name: sim.log(name))
        sim.after(1, lambda: sim.log("Apogee"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("apogy", "apogee"),
        ("Apogee", "apogee"),
        ("lift off", "liftoff"),
        ("stagign", "staging"),
        ("rail_exit", "rail exit"),
        ("maneuver", "manoeuvre"),
    ],
)
def test_a_misspelling_is_refused_with_the_name(typed, meant):
    with pytest.raises(rl.BadInput, match=f"{typed!r}. Did you mean {meant!r}"):
        rl.fly(rl.Rock()).event(typed)


def test_what_did_not_happen_is_none():
    flight = rl.fly(rl.Rock())
    theirs = ["landed", "hover", "gate", "burnout 2", "aborted", "drogue out", "start", ""]
    for name in [*(EVENT_NAMES - {"apogee", "landing"}), *theirs]:
        assert flight.event(name) is None


def test_a_hooks_own_names_are_not_misspellings_even_after_saving(tmp_path):
    flight = rl.fly(rl.Rock(), Logger())
    box = rl.read_black_box(rl.save_black_box(flight, tmp_path / "box.csv"))
    for recording in (flight, rl.records.save(flight, tmp_path).flight, box):
        assert [recording.event(name) for name in ("apogey", "landings", "burn in")] == [None] * 3
        assert recording.event("Apogee").time_s == pytest.approx(1)
        with pytest.raises(rl.BadInput, match="apogee"):
            recording.event("apogy")


def logged_names():
    """The expressions that the package gives to sim.log and sim.mark, directly or by a helper."""
    calls, constants = [], {}
    for path in Path(rl.__file__).parent.rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        constants[path] = {
            name.id: value
            for node in tree.body
            if isinstance(node, ast.Assign)
            for name, value in zip(
                *(getattr(side, "elts", [side]) for side in (node.targets[0], node.value)),
                strict=False,
            )
            if isinstance(name, ast.Name)
        }
        for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
            nodes = ast.walk(function)
            calls += [(path, function, n) for n in nodes if isinstance(n, ast.Call) and n.args]
    loggers = [(r"_?sim\.(log|mark)", 0)]
    for ending, place in loggers:  # which grows as helpers are found
        for path, function, call in calls:
            called, *given = (
                call.args if ast.unparse(call.func) == "partial" else [call.func, *call.args]
            )
            if re.search(rf"\b{ending}$", ast.unparse(called)) and len(given) > place:
                name = given[place]
                parameters = [one.arg for one in function.args.args if one.arg != "self"]
                if ast.unparse(name) not in parameters:
                    yield constants[path].get(ast.unparse(name), name)
                elif (helper := (function.name, parameters.index(name.id))) not in loggers:
                    loggers.append(helper)


def patterns_of(node):
    match node:
        case ast.Constant(text):
            return [re.escape(text)]
        case ast.IfExp(_, one, other):
            return patterns_of(one) + patterns_of(other)
        case ast.JoinedStr(parts):
            return ["".join(p.value if isinstance(p, ast.Constant) else r"\w+" for p in parts)]
        case ast.Name("kind"):  # of a fault that destroys the vehicle
            return ["explosion", "structural failure"]
    pytest.fail(f"Cannot tell which events {ast.unparse(node)} logs.")


def test_the_list_of_names_is_what_the_package_logs():
    patterns = {pattern for node in logged_names() for pattern in patterns_of(node)}
    found = {p: {name for name in EVENT_NAMES if re.fullmatch(p, name)} for p in patterns}
    assert [pattern for pattern, names in found.items() if not names] == [], "not in the list"
    assert EVENT_NAMES - set().union(*found.values()) == set(), "never logged"
