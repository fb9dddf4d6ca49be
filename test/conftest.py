import os
from pathlib import Path

import pytest
from hypothesis import settings

from dialogue_structure_ros.structure.parser import Parser

os.environ.setdefault("OMP_NUM_THREADS", "1")  # the tests' networks are too small to share out

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder that holds scout/, conversations/ and yardstick/."""
    folder = Path(os.environ.get("MFD_DATA", "no MFD_DATA"))
    if not (folder / "scout").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "set MFD_DATA to the corpora's folder"
        )
    return folder


@pytest.fixture(scope="session")
def parser():
    return Parser()
