"""One door for every kind of design file."""

from rocketlab.formats.files import Source, blaming, read_bytes
from rocketlab.formats.vehicle_toml import vehicle_from_toml
from rocketlab.models.vehicle import Vehicle


def load(path: Source) -> Vehicle:
    """Open a design."""
    with blaming(path):
        return vehicle_from_toml(read_bytes(path))
