import subprocess

import pytest
from support import assert_refused, mfd, write_table


@pytest.fixture
def repository(tmp_path):
    """Two commits; gives the repository and its first."""
    folder = tmp_path / "origin"
    folder.mkdir()

    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=folder, text=True)

    git("init", "-q")
    for name in ("first", "second"):
        write_table(folder / f"{name}_dialogue-structure.txt")
        git("add", ".")
        git("commit", "-qm", name)
    return folder, git("rev-parse", "--short", "HEAD~").strip()


def test_it_fetches_the_pinned_commit(tmp_path, repository):
    origin, commit = repository
    result = mfd(
        "corpus", "fetch", tmp_path / "scout", "--repository", origin.as_uri(), "--commit", commit
    )
    assert "1 labelled trials" in result.stdout
    assert [path.name for path in (tmp_path / "scout").glob("*.txt")] == [
        "first_dialogue-structure.txt"
    ]


def test_a_failure_leaves_nothing_behind(tmp_path, repository):
    result = mfd("corpus", "fetch", tmp_path / "scout", "--repository", repository[0])
    assert result.returncode == 2
    assert "fce9bb4" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["origin"]


def test_a_folder_in_use_is_left_alone(repository):
    assert_refused(
        mfd("corpus", "fetch", repository[0], "--repository", repository[0]), "not empty"
    )
