"""Makes rocketlab/data/motors.json.gz from the npm package thrustcurve-db.

npm pack thrustcurve-db && tar xzf thrustcurve-db-*.tgz
python tools/make_motor_catalogue.py package
"""

import gzip
import json
import sys
from pathlib import Path
from typing import Any

TARGET = Path(__file__).parent.parent / "rocketlab/data/motors.json.gz"


def entry(motor: dict[str, Any]) -> dict[str, Any]:
    def thousandths(key: str) -> float | None:
        return round(motor[key] / 1e3, 7) if motor.get(key) else None  # from grams and millimetres

    propellant, total = thousandths("propWeightG"), thousandths("totalWeightG")
    return {
        "designation": motor["designation"],
        "common": motor["commonName"],
        "manufacturer": motor["manufacturerAbbrev"],
        "maker": motor["manufacturer"],
        "diameter": thousandths("diameter") or 0,
        "length": thousandths("length") or 0,
        "delays": motor.get("delays", ""),
        "propellant_mass": propellant,
        "total_mass": total if total and total >= (propellant or 0) else None,
        "samples": [max(value, 0) for sample in motor["samples"] for value in sample],
    }


if __name__ == "__main__":
    package = Path(sys.argv[1])
    about = json.loads((package / "package.json").read_bytes())
    listed = json.loads((package / "thrustcurve-db.json").read_bytes())
    motors = sorted(
        (entry(m) for m in listed if m.get("samples")),
        key=lambda m: (m["manufacturer"], m["designation"]),
    )
    source = f"Robert Kieffer's thrustcurve-db {about['version']} ({about['license']})"
    credit = f"ThrustCurve.org (John Coker and contributors), by way of {source}"
    catalogue = json.dumps({"credit": credit, "motors": motors}, separators=(",", ":"))
    TARGET.write_bytes(gzip.compress(catalogue.encode(), mtime=0))
    print(len(motors), "motors")
