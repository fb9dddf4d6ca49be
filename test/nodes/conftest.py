import pytest
from playwright.sync_api import sync_playwright
from team import Team, ros_on_loopback

from dialogue_structure_ros.bench.chromium import launch
from dialogue_structure_ros.nodes.base import LeanNode


@pytest.fixture(scope="session")
def ros():
    with ros_on_loopback():
        yield


@pytest.fixture
def team(ros, tmp_path):
    team = Team(tmp_path)
    yield team
    team.end()
    assert "Traceback" not in team.log.read_text()


@pytest.fixture
def node(team):
    """A bare node of ours in this process, which runs while the team waits."""
    node = LeanNode("guest")
    team.executor.add_node(node)
    yield node
    team.executor.remove_node(node)
    node.destroy_node()


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def chromium(playwright):
    with launch(playwright) as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    for context in chromium.contexts:
        context.close()
