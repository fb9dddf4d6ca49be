import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from support import mfd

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


@pytest.fixture(scope="session", autouse=True)
def _no_models_of_the_users(tmp_path_factory):
    os.environ["MFD_MODELS"] = str(tmp_path_factory.mktemp("no models"))


def fetched(pytestconfig, use):
    """A default model's folder, fetched as a user would fetch it, and kept between runs."""
    home = os.environ | {"MFD_MODELS": str(pytestconfig.cache.mkdir("models"))}
    with FileLock(pytestconfig.cache.mkdir("locks") / use):  # the other worker may want it too
        result = mfd("models", "fetch", "--for", use, env=home)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


@pytest.fixture(scope="session")
def speech_model(pytestconfig):
    return fetched(pytestconfig, "speech")


@pytest.fixture(scope="session")
def scene_model(pytestconfig):
    return fetched(pytestconfig, "scene")


@pytest.fixture(scope="session")
def parser():
    return Parser()
