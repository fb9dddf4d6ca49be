import re
from pathlib import Path

import pytest
from support import write_table

from dialogue_structure_ros.console.palette import load_palette
from dialogue_structure_ros.graph.arguments import ARGUMENTS
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.world.site import Site
from dialogue_structure_ros.world.site_file import load_site

DOCS = Path(__file__).parents[1] / "docs"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("code", examples("parser.md", "python") + examples("manager.md", "python"))
def test_the_python_examples_run(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table(tmp_path / "trial_transcript.txt")
    exec(code, {})
    assert "assert" in code or (tmp_path / "labelled.xlsx").exists()


def test_the_yaml_examples_load(tmp_path):
    for name in ("site", "manager", "consoles"):
        (tmp_path / name).write_text(*examples(f"{name}.md", "yaml"))
    assert load_site(tmp_path / "site").find("red pump").rooms == ("lab",)
    assert len(load_palette(tmp_path / "consoles", Site())["entries"]) == 2
    assert Replies(tmp_path / "manager")("ask_distance") == "How many feet?"


def test_every_launch_argument_is_documented():
    page = (DOCS / "running.md").read_text("utf-8")
    assert [name for name in ARGUMENTS if f"`{name}`" not in page] == []
