"""Other people's designs beside OpenRocket's stored results, and real flights beside their altimeters."""

import math

import pandas as pd

import rocketlab as rl


def designs(data):
    rows = []
    for case in pd.read_csv(data / "ork/expected.csv").itertuples():
        motors = [data / "motors" / name for name in case.motor_file.split(";")]
        rocket = rl.load(data / "ork" / case.file, motors, case.sim_index)
        summary = rl.fly(rocket).summary
        cp = math.nan if math.isnan(case.cp_m) else rocket.cp(case.sample_mach, case.sample_aoa_deg)
        rows.append(
            {
                "Design, simulation": f"{case.file.removesuffix('.ork')}, {case.sim_index}",
                "Mass, g": 1e3 * (summary["liftoff_mass_kg"] - case.liftoff_mass_kg),
                "Mass, %": 100 * (summary["liftoff_mass_kg"] / case.liftoff_mass_kg - 1),
                "CG, % of length": 100 * (rocket.cg() - case.liftoff_cg_m) / rocket.length,
                "CP, calibres": (cp - case.cp_m) / rocket.diameter,
                "Their apogee, m": round(case.apogee_m),
                "Apogee, %": 100 * (summary["apogee_m"] / case.apogee_m - 1),
            }
        )
    return pd.DataFrame(rows).set_index("Design, simulation")


def flights(data):
    rows = []
    for case in pd.read_csv(data / "flights/expected.csv").itertuples():
        apogee = rl.fly(rl.load(data / "flights" / case.flight / "rocket.toml")).summary["apogee_m"]
        rows.append(
            {
                "Flight": case.flight,
                "Altimeter, m": round(case.measured_apogee_m),
                "RocketPy, m": round(case.rocketpy_apogee_m),
                "Ours, m": round(apogee),
                "From RocketPy, %": 100 * (apogee / case.rocketpy_apogee_m - 1),
                "From the altimeter, %": 100 * (apogee / case.measured_apogee_m - 1),
            }
        )
    return pd.DataFrame(rows).set_index("Flight")


def logs(data):
    """The unit is given only to a file that asks for it."""
    cases = [
        (data / "altimeters" / c.file, c.file, c.altitude_unit, c.expected_apogee_m)
        for c in pd.read_csv(data / "altimeters/expected.csv").itertuples()
    ]
    cases += [
        (
            data / "flights" / c.flight / "altimeter.csv",
            c.flight,
            c.log_altitude_unit,
            c.log_max_altitude_m,
        )
        for c in pd.read_csv(data / "flights/expected.csv").itertuples()
    ]
    rows = []
    for path, name, unit, expected in cases:
        try:
            log, given = rl.read_log(path), ""
        except rl.BadInput as error:
            assert "feet or metres" in str(error)
            log, given = rl.read_log(path, unit), unit
        rows.append(
            {
                "Log": name,
                "Unit given": given,
                "Expected, m": expected,
                "Apogee, %": 100 * (log.apogee / expected - 1),
            }
        )
    return pd.DataFrame(rows).set_index("Log")


def motor_errors(data):
    """Each motor's impulse, as a part of the expected, less one."""
    expected = pd.read_csv(data / "motors/expected.csv")
    read = {name: rl.motors(data / "motors" / name) for name in expected.file.unique()}
    cases = zip(expected.file, expected["index"], expected.total_impulse_ns, strict=True)
    return pd.Series(
        [read[name][index].total_impulse / impulse - 1 for name, index, impulse in cases]
    )


def _nasa(data, name, **world):
    case = pd.read_csv(data / "standards/nesc_cases.csv").set_index("file").loc[name]
    body = rl.RigidBody(
        mass=case.mass_kg,
        inertia=(case.ixx_kg_m2, case.iyy_kg_m2, case.izz_kg_m2),
        height=case.initial_altitude_m,
        spin_deg_s=[case[f"initial_{axis}_rate_deg_s"] for axis in ("roll", "pitch", "yaw")],
        drag_area=case.cd * case.ref_area_m2,
    )
    return case, rl.Simulation(body, world=rl.World(**world))


def brick_error(data):
    """The largest difference in any body rate over 30 s, in °/s."""
    _, sim = _nasa(data, "nesc_02_tumbling_brick.csv")
    sim.advance(31)
    flight, pairs = (
        sim.flight,
        {"roll": "spin_x_deg_s", "pitch": "spin_y_deg_s", "yaw": "roll_rate_deg_s"},
    )
    theirs = pd.read_csv(data / "standards/nesc_02_tumbling_brick.csv").to_dict("records")
    return max(
        abs(flight.at(row["time_s"])[ours] - row[f"{axis}_rate_deg_s"])
        for row in theirs
        for axis, ours in pairs.items()
    )


def sphere_altitudes(data):
    """After 30 s: the lowest of NASA's simulators, ours, and their highest."""
    earth = rl.EARTH.but(radius=6_371_007.4, mu=1.407644311e16 * 0.3048**3, rotation=0)
    case, sim = _nasa(data, "nesc_04_sphere_drag_round_earth.csv", body=earth)
    sim.advance(31)
    return case.altitude_30s_min_m, sim.flight.at(30)["altitude_m"], case.altitude_30s_max_m


def tables(data):
    lowest, ours, highest = sphere_altitudes(data)
    motors = motor_errors(data)
    others = {
        f"Total impulse of {len(motors)} motors": f"within {100 * motors.abs().max():.2f}%",
        "NASA's tumbling brick (case 2), body rates": f"within {brick_error(data):.4f}°/s",
        "NASA's falling sphere (case 4), at 30 s": f"{ours:,.1f} m, among {lowest:,.1f} to {highest:,.1f}",
    }
    rounding = {"CP, calibres": 2}
    by_design = designs(data)
    return [
        by_design.round(dict.fromkeys(by_design, 1) | rounding),
        flights(data).round(1),
        logs(data).round(1),
        pd.DataFrame({"Result": others}).rename_axis("Check"),
    ]
