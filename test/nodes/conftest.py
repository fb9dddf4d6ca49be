import pytest
from playwright.sync_api import sync_playwright
from team import Team, ros_on_loopback

from dialogue_structure_ros.bench.chromium import launch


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
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()
