"""Chromium and Firefox as the system installs them, driven by Playwright.

Stock Firefox speaks WebDriver BiDi, which is Playwright's channel "moz-firefox". Neither browser
looks up a name or uses a proxy, so a test reaches only files and its own server at 127.0.0.1.
"""

import os
from functools import cache

import pytest

from tests.support import program

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 720}
PHONE_ON_ITS_SIDE = {"width": 667, "height": 375}

_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "dom.push.connection.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "dom.ipc.processPrelaunch.enabled": False,  # spare processes only cost time here
}


def _launch(playwright, name):
    if name == "chromium":
        return playwright.chromium.launch(
            executable_path=program("chromium"),
            args=["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=program("firefox-esr"),
        firefox_user_prefs=_FIREFOX_PREFERENCES,
        env={**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},  # or its server cannot be changed
    )


@pytest.fixture(scope="module")
def launch():
    """`launch(name)` starts a browser once for a module.

    Playwright keeps an event loop running, which would break the tests of other modules.
    """
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield cache(lambda name: _launch(playwright, name))


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, launch):
    """Each test that takes it runs in both browsers. `-k chromium` picks one."""
    return launch(request.param)
