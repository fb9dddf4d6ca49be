"""Headless Chromium on a running team's consoles."""

import re
import shutil
from typing import Any

from dialogue_structure_ros.console.access import ROLES
from dialogue_structure_ros.errors import InputError

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync"
).split()


def launch(playwright: Any, *flags: str) -> Any:
    if (found := next(filter(None, map(shutil.which, _NAMES)), None)) is None:
        raise InputError("browser", "it needs Chromium or Chrome on the PATH")
    return playwright.chromium.launch(executable_path=found, args=[*_QUIET, *flags])


def links(output: str) -> dict[str, str]:
    return dict(re.findall(rf"({'|'.join(ROLES)}) +(http\S+)", output))


def open_console(browser: Any, link: str, **options: Any) -> Any:
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(20_000)
    page.goto(link)
    page.locator("#status", has_text="Connected").wait_for()
    return page
