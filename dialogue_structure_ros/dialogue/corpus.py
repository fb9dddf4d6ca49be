"""Get the ARL SCOUT corpus (Lukin et al., LREC-COLING 2024; CC0) from its repository."""

import subprocess
import tempfile
from pathlib import Path

from dialogue_structure_ros.errors import InputError, naming

REPOSITORY = "https://github.com/USArmyResearchLab/ARL-SCOUT.git"
COMMIT = "fce9bb4"


def fetch(folder: Path, repository: str = REPOSITORY, commit: str = COMMIT) -> None:
    """The folder appears only once it is complete."""
    with naming(folder):
        if folder.exists() and any(folder.iterdir()):
            raise InputError(folder, "this folder is not empty; name a new one")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".fetching-") as scratch:
            clone = str(Path(scratch, "corpus"))
            _git(
                repository, "clone", "--filter=blob:none", "--no-checkout", "--", repository, clone
            )
            _git(repository, "-C", clone, "switch", "--detach", "--", commit)
            Path(clone).replace(folder)


def _git(repository: str, *arguments: str) -> None:
    try:
        subprocess.run(["git", *arguments], check=True, capture_output=True, text=True)
    except FileNotFoundError as error:
        raise InputError("git", "it is not installed") from error
    except subprocess.CalledProcessError as error:
        causes = [line for line in error.stderr.splitlines() if line.startswith("fatal")]
        raise InputError(repository, causes[0] if causes else error.stderr) from error
