"""Real Chromium on the consoles of a running team."""

import re
import shutil

ROLES = ("commander", "navigator", "wizard", "experimenter")
QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync"
).split()


def launch(playwright, *flags):
    found = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    assert found, "these tests need Chromium or Chrome on the PATH"
    return playwright.chromium.launch(executable_path=found, args=[*QUIET, *flags])


def links(output):
    return {role: re.search(rf"{role} +(http\S+)", output)[1] for role in ROLES}


def open_console(browser, link, **options):
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(20_000)
    page.goto(link)
    page.locator("#status", has_text="Connected").wait_for()
    return page


def say(page, text, form="#say"):
    page.fill(f"{form} input", text)
    page.press(f"{form} input", "Enter")
