import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

REPOSITORY = Path(__file__).parent.parent
REFERENCE_DATA = Path(
    os.environ.get("ROCKETLAB_REFERENCE_DATA", REPOSITORY.parent / "shared" / "data")
)


def skip_or_fail(reason):
    """What a contributor's machine may lack, CI must have."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def reference_data():
    if not REFERENCE_DATA.is_dir():
        skip_or_fail(
            "No reference data: set ROCKETLAB_REFERENCE_DATA (see docs/rocketeer/validation.md)."
        )
    return REFERENCE_DATA
