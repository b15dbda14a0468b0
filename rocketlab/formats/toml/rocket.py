"""Model rockets as TOML: an outline, and masses that were measured."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Self, TypeVar

from pydantic import Field, model_validator

from rocketlab.errors import BadInput, choose
from rocketlab.formats.files import blaming, read_bytes
from rocketlab.formats.motors import lookup
from rocketlab.formats.motors.lookup import MotorSource
from rocketlab.formats.tables import columns
from rocketlab.models.atmosphere import Atmosphere
from rocketlab.models.description import Description, NonNegative, Positive
from rocketlab.models.model_rocket.aerodynamics import Coefficients, DragTable
from rocketlab.models.model_rocket.airframe import REGULAR_PAINT, FinSet, Lump, Piece, Shell
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.models.model_rocket.systems import Mount, Rail, Recovery
from rocketlab.models.wind import Wind
from rocketlab.models.world import Site, World

Value = TypeVar("Value")
NOSES = {
    **dict.fromkeys(("conical", "cone"), ("conical", None)),
    **dict.fromkeys(("tangent ogive", "ogive"), ("ogive", None)),
    **dict.fromkeys(("von karman", "von kármán", "haack"), ("haack", None)),
    **dict.fromkeys(("ellipsoid", "elliptical"), ("ellipsoid", None)),
    "lv haack": ("haack", 1 / 3),
    "power": ("power", None),
    "parabolic": ("parabolic", None),
}


class Keys(Description):
    """One table of the file. Its errors name the table, not this class.

    Where a table is passed on whole, its fields have the model's names, and the keys are aliases.
    """

    @classmethod
    def _title(cls) -> str:
        return ""


class SiteKeys(Keys):
    latitude_deg: float = 28.5
    longitude_deg: float = -80.5
    elevation_m: float = 0.0
    weather: str | None = None
    temperature_k: Positive | None = None
    pressure_pa: Positive | None = None
    wind_speed_m_s: NonNegative | None = None
    wind_from_deg: float = 270.0


class RailKeys(Keys):
    length: NonNegative = Field(1.0, alias="length_m")
    pitch_deg: float = 90.0
    heading_deg: float = 90.0


class BodyKeys(Keys):
    radius_m: Positive
    length_m: Positive
    mass_kg: Positive
    cg_m: Positive
    inertia_transverse_kg_m2: Positive | None = None
    inertia_axial_kg_m2: Positive | None = None
    roughness_m: NonNegative = REGULAR_PAINT


class NoseKeys(Keys):
    shape: str = "tangent ogive"
    length_m: Positive
    parameter: float | None = None


class FinsKeys(Keys):
    count: Annotated[int, Field(ge=1)]
    root_chord: Positive = Field(alias="root_chord_m")
    tip_chord: NonNegative = Field(alias="tip_chord_m")
    span: Positive = Field(alias="span_m")
    sweep: float | None = Field(None, alias="sweep_m")
    position: NonNegative = Field(alias="position_m")
    thickness: NonNegative = Field(0.003, alias="thickness_m")
    section: str = "square"
    cant_deg: float = 0.0


class TransitionsKeys(Keys):
    fore_radius_m: Positive
    aft_radius_m: NonNegative
    length_m: Positive
    position_m: NonNegative


class MotorKeys(Keys):
    file: str | None = None
    name: str | None = None
    burn_time_s: Positive | None = None
    propellant_mass_kg: NonNegative | None = None
    dry_mass_kg: NonNegative | None = None
    cg_m: Positive | None = None
    ejection_delay_s: NonNegative | None = None


class DragKeys(Keys):
    cd: NonNegative | None = None
    power_on: str | None = None
    power_off: str | None = None
    coefficients: str | None = None

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        kinds = self.cd is not None, bool(self.power_on or self.power_off), bool(self.coefficients)
        if sum(kinds) > 1:
            raise ValueError("give one of cd, the power_on and power_off tables, or coefficients.")
        return self


class ParachutesKeys(Keys):
    name: str = "Parachute"
    drag_area: Positive = Field(alias="cd_area_m2")
    trigger: str = "apogee"
    altitude: NonNegative | None = Field(None, alias="altitude_m")
    lag: NonNegative = Field(0.0, alias="lag_s")


class RocketKeys(Keys):
    name: str = "Rocket"
    site: SiteKeys = SiteKeys()
    rail: RailKeys = RailKeys()
    body: BodyKeys
    nose: NoseKeys
    fins: tuple[FinsKeys, ...] = ()
    transitions: tuple[TransitionsKeys, ...] = ()
    motor: MotorKeys = MotorKeys()
    drag: DragKeys = DragKeys()
    parachutes: tuple[ParachutesKeys, ...] = ()


def _beside(folder: Path | None, name: str) -> Path:
    if folder is None:
        raise BadInput(
            f"it refers to {name!r}, which an uploaded file cannot bring along. Load it from its folder."
        )
    return folder / PureWindowsPath(name).as_posix()  # either kind of slash


def _read(folder: Path | None, name: str, reader: Callable[[bytes], Value]) -> Value:
    path = _beside(folder, name)
    with blaming(name):
        return reader(read_bytes(path))


def _pieces(keys: RocketKeys) -> list[Piece]:
    body, radius, place = keys.body, keys.body.radius_m, keys.nose.length_m
    shape, parameter = choose("nose shape", keys.nose.shape, NOSES)
    shell = partial(Shell, roughness=body.roughness_m)
    parameter = parameter if keys.nose.parameter is None else keys.nose.parameter
    if max(place, body.cg_m, *(fins.position for fins in keys.fins)) > body.length_m:
        raise BadInput(
            f"the nose, the fins and cg_m must lie within the body's length_m of {body.length_m:g}."
        )
    nose = {"shape": shape, "parameter": parameter}
    shells = [shell(name="Nose", length=place, fore_radius=0, aft_radius=radius, **nose)]

    def add(name: str, start: float, length: float, fore: float, aft: float) -> None:
        shells.append(
            shell(name=name, position=start, length=length, fore_radius=fore, aft_radius=aft)
        )

    def tube_to(end: float) -> None:
        if end > place:
            add("Body", place, end - place, radius, radius)

    for step in sorted(keys.transitions, key=lambda step: step.position_m):
        tube_to(step.position_m)
        add("Transition", step.position_m, step.length_m, step.fore_radius_m, step.aft_radius_m)
        place, radius = step.position_m + step.length_m, step.aft_radius_m
    tube_to(body.length_m)

    pieces: list[Piece] = [*shells]
    for fins in keys.fins:
        under = next(one for one in reversed(shells) if one.position <= fins.position)
        sweep = fins.root_chord - fins.tip_chord if fins.sweep is None else fins.sweep
        given = dict(fins)
        given.update(name="Fins", sweep=sweep, section=fins.section.lower())
        given.update(body_radius=under.fore_radius, roughness=body.roughness_m)
        pieces.append(FinSet.trapezoid(**given))
    # Inertias that were not measured are taken as a uniform tube's.
    across = body.inertia_transverse_kg_m2 or body.mass_kg * body.length_m**2 / 12
    about = body.inertia_axial_kg_m2 or body.mass_kg * body.radius_m**2
    measured = {"position": body.cg_m, "mass": body.mass_kg, "inertia": (across, about)}
    return [*pieces, Lump(name="Measured mass", **measured)]


def _mount(
    keys: RocketKeys, folder: Path | None, given: Sequence[MotorSource], online: bool
) -> Mount:
    if len(given) > 1:
        raise BadInput(f"{len(given)} motors were given, but it has one mount.")
    wanted, aft = keys.motor, keys.body.length_m
    if given:  # another motor has its own masses and burn
        chosen = lookup.motor(given[0], online=online)
        delay = wanted.ejection_delay_s if chosen.delay is None else chosen.delay
        return Mount(motor=chosen, aft=aft, ejection_delay=delay)
    if not (wanted.file or wanted.name):
        raise BadInput("[motor] needs a file or a name.")
    source = _beside(folder, wanted.file) if wanted.file else wanted.name or ""
    chosen = lookup.motor(source, wanted.name or "", online)
    propellant = wanted.propellant_mass_kg
    if propellant is None:
        propellant = chosen.propellant_mass
    casing = wanted.dry_mass_kg
    if casing is None and chosen.total_mass is not None:
        casing = chosen.total_mass - (chosen.propellant_mass or 0.0)
    if propellant is None or casing is None:
        raise BadInput(
            f"{chosen.name} comes with no masses, so [motor] needs propellant_mass_kg and dry_mass_kg."
        )
    chosen = chosen.but(propellant_mass=propellant, total_mass=propellant + casing)
    if wanted.burn_time_s:
        chosen = chosen.cut_at(wanted.burn_time_s)
    if wanted.cg_m:
        chosen, aft = chosen.but(cg=None), wanted.cg_m + chosen.length / 2
    delay = chosen.delay if wanted.ejection_delay_s is None else wanted.ejection_delay_s
    return Mount(motor=chosen, aft=aft, ejection_delay=delay)


def _drag(keys: DragKeys, folder: Path | None) -> DragTable | Coefficients | None:
    if keys.coefficients:
        return _read(folder, keys.coefficients, columns.coefficient_table)
    if off := keys.power_off or keys.power_on:
        coasting = _read(folder, off, columns.drag_table)
        powered = _read(folder, keys.power_on or off, columns.drag_table)
        return DragTable(power_off=coasting, power_on=powered)
    return None if keys.cd is None else DragTable.constant(keys.cd)


def _world(keys: SiteKeys, folder: Path | None) -> World:
    site = Site(
        latitude_deg=keys.latitude_deg, longitude_deg=keys.longitude_deg, elevation=keys.elevation_m
    )
    air = wind = None
    if keys.weather:
        reader = partial(columns.weather_table, elevation=site.elevation)
        air, wind = _read(folder, keys.weather, reader)
    if keys.temperature_k or keys.pressure_pa:
        air = Atmosphere.standard(site.elevation, keys.temperature_k, keys.pressure_pa)
    if keys.wind_speed_m_s is not None:
        wind = Wind.steady(keys.wind_speed_m_s, keys.wind_from_deg)
    return World(site=site, atmosphere=air, wind=wind or Wind.calm())


def rocket_from_toml(
    values: dict[str, Any], folder: Path | None, given: Sequence[MotorSource], online: bool
) -> Rocket:
    """Paths in it are relative to `folder`."""
    keys = RocketKeys(**values)
    return Rocket(
        name=keys.name,
        pieces=tuple(_pieces(keys)),
        mounts=(_mount(keys, folder, given, online),),
        recovery=tuple(Recovery(**dict(parachute)) for parachute in keys.parachutes),
        rail=Rail(**dict(keys.rail)),
        world=_world(keys.site, folder),
        reference_diameter=2 * keys.body.radius_m,
        drag=_drag(keys.drag, folder),
    )
