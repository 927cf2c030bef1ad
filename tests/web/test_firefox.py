"""The served page in Firefox, driven through Marionette, since Playwright needs its own build."""

import os
import shutil
import subprocess

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

pytestmark = pytest.mark.slow

# With port 0, Firefox takes a free one and writes its number into the profile.
PREFERENCES = 'user_pref("marionette.port", 0);'
EVEN_TABLE = "#v=1&stack=1&stack=1&stack=1&prize=3&prize=2&prize=1&currency=GBP"


@pytest.fixture
def firefox(tmp_path):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        refuse = pytest.fail if os.environ.get("ICMKIT_REQUIRE_BROWSER") else pytest.skip
        refuse("this test needs firefox-esr or firefox on PATH")
    (tmp_path / "user.js").write_text(PREFERENCES)
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}) as process:
        try:
            port_file = tmp_path / "MarionetteActivePort"
            port = Wait(None, timeout=60).until(
                lambda _: port_file.exists() and port_file.read_text()
            )
            driver = Marionette(port=int(port))
            driver.start_session()
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def until(driver, condition):
    not_yet = (errors.NoSuchElementException, errors.StaleElementException)
    return Wait(driver, timeout=30, ignored_exceptions=not_yet).until(lambda _: condition())


def control(driver, selector):
    """The control, once the page's scripts have run and it can be used."""
    return until(driver, lambda: driver.find_element(By.CSS_SELECTOR, f"{selector}:not([inert] *)"))


def expect_text(driver, selector, *texts):
    until(driver, lambda: all(text in control(driver, selector).text for text in texts))


def test_a_deal_is_worked_out_and_the_clock_runs(firefox, server):
    firefox.navigate(f"{server}/{EVEN_TABLE}")
    expect_text(firefox, "#results", "£2.00")
    typed = {"Chips 1": "5000", "Chips 2": "3000", "Chips 3": "2000"}
    typed |= {"1st prize": "500", "2nd prize": "300", "3rd prize": "200"}
    for name, text in typed.items():
        field = control(firefox, f"[aria-label='{name}']")
        field.clear()
        field.send_keys(text)
    # The leader's is 500 / 2 + 300 * (3/14 + 1/8) + 200 * (9/56).
    expect_text(firefox, "#results", "£383.93", "£327.50", "£288.57")

    firefox.navigate(f"{server}/clock")
    expect_text(firefox, "#time", "20:00")
    control(firefox, "#toggle").click()
    expect_text(firefox, "#time", "19:5")
