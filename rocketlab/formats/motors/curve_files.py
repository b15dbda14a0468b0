"""RASP (.eng) and RockSim (.rse) motor files, each of which may hold many motors."""

import re
from xml.etree.ElementTree import Element

from rocketlab.errors import BadInput
from rocketlab.formats.files import blaming, text_of
from rocketlab.formats.safe_xml import as_number, parse_xml
from rocketlab.formats.tables.columns import thrust_table
from rocketlab.models.model_rocket.motor import Motor

_NUMBER = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d+)?"
_HEADER = re.compile(
    rf"(\S.*?)\s+({_NUMBER})\s+({_NUMBER})\s+(\S+)\s+({_NUMBER})\s+({_NUMBER})(?:\s+(\S.*))?"
)
_SAMPLES = re.compile(rf"{_NUMBER}\s+{_NUMBER}(?:\s+{_NUMBER}\s+{_NUMBER})*")


def _float(text: str) -> float:
    return float(text.replace(",", "."))


def _lines(text: str) -> list[tuple[int, str]]:
    stripped = (line.partition(";")[0].strip() for line in text.splitlines())
    return [(number, line) for number, line in enumerate(stripped, 1) if line]


def _is_header(line: str) -> bool:
    return len(line) < 200 and bool(_HEADER.fullmatch(line)) and not _SAMPLES.fullmatch(line)


def read_rasp(text: str) -> list[Motor]:
    """The header is name, diameter (mm), length (mm), delays, propellant (kg), total (kg), maker."""
    blocks: list[tuple[int, str, list[float]]] = []
    for number, line in _lines(text):
        if _is_header(line):
            blocks.append((number, line, []))
        elif blocks and _SAMPLES.fullmatch(line):
            blocks[-1][2].extend(map(_float, line.split()))
        elif line != "\x1a":  # DOS's end of file
            raise BadInput(
                f"line {number}: {line!r:.50} is neither a motor's header nor a time and a thrust."
            )
    motors = []
    for number, line, values in blocks:
        name, diameter, length, delays, propellant, total, maker = _HEADER.findall(line)[0]
        with blaming(f"line {number}"):
            motor = Motor(
                designation=name,
                manufacturer=" ".join(maker.split()),
                samples=list(zip(values[::2], values[1::2], strict=True)),
                diameter=_float(diameter) / 1e3,
                length=_float(length) / 1e3,
                delays=delays,
                propellant_mass=_float(propellant),
                total_mass=_float(total),
            )
        motors.append(motor)
    return motors


def _engine(engine: Element) -> Motor:
    def thousandths(element: Element, name: str) -> float:
        return as_number(element.get(name), name) / 1e3  # from millimetres and grams

    points = engine.findall(".//eng-data")
    has_cg = engine.get("auto-calc-cg") == "0" and points and points[0].get("cg")
    return Motor(
        designation=engine.get("code", "Motor"),
        manufacturer=engine.get("mfg", ""),
        samples=[(as_number(p.get("t"), "t"), as_number(p.get("f"), "f")) for p in points],
        diameter=thousandths(engine, "dia"),
        length=thousandths(engine, "len"),
        cg=thousandths(points[0], "cg") if has_cg else None,
        delays=engine.get("delays", ""),
        propellant_mass=thousandths(engine, "propWt"),
        total_mass=thousandths(engine, "initWt"),
    )


def read_rse(text: str) -> list[Motor]:
    motors = []
    for engine in parse_xml(text).iter("engine"):
        with blaming(f"motor {engine.get('code')}"):
            motors.append(_engine(engine))
    if not motors:
        raise BadInput("it is XML, but holds no motor.")
    return motors


def read_motors(content: bytes, name: str) -> list[Motor]:
    """RockSim, RASP, or else a bare table of time and thrust, which takes `name` and has no masses."""
    text = text_of(content)
    if text.lstrip().startswith("<"):
        return read_rse(text)
    if any(_is_header(line) for _, line in _lines(text)[:100]):
        return read_rasp(text)
    return [thrust_table(content, name)]
