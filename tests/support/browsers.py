"""Headless browsers, which save files in the folder `downloads`."""

import os
import shutil

import pytest

# These start a process, or draw the browser's own controls, and would double the tests' cost.
_SPARED = (
    *("BackForwardCache", "RenderDocument", "SpareRendererForSitePerProcess"),
    *("ProactivelySwapBrowsingInstance", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
)


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    missing = pytest.fail if os.environ.get("CI") else pytest.skip
    return found or missing(f"the browser tests need `{names[0]}` on the PATH")


def chromium(downloads, optimises=False):
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium", "chromium-browser", "google-chrome")
    options.arguments.extend(["--headless", "--disable-gpu", "--disable-background-networking"])
    options.arguments.extend(["--disable-extensions", "--enable-features=NetworkServiceInProcess2"])
    if not optimises:  # WebAssembly, from which a test's short visit gains nothing
        options.add_argument("--js-flags=--liftoff-only")
    options.add_argument(f"--disable-features={','.join(_SPARED)}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": downloads})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def firefox(downloads):
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.preferences.update(
        {
            "browser.download.folderList": 2,
            "browser.download.dir": downloads,
            "browser.download.alwaysOpenPanel": False,
            "ui.primaryPointerCapabilities": 6,  # a mouse, which a headless Firefox lacks
            "browser.sessionhistory.max_total_viewers": 0,
            "javascript.options.wasm_optimizingjit": False,
            "fission.autostart": False,
            "dom.ipc.processPrelaunch.enabled": False,
        }
    )
    options.enable_bidi = True
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))
