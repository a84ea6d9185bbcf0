"""Chromium and Firefox, behind the few actions that tests need in both.

Playwright drives Chromium. It cannot drive a released Firefox, so Selenium does that.
"""

from contextlib import contextmanager
from urllib.parse import urldefrag

from tests.support import require_tool

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--disable-gpu",
]


class Chromium:
    """Tests for Chromium alone may use Playwright's `tab` directly."""

    def __init__(self, tab):
        self.tab, self.complaints = tab, []
        for event in ("pageerror", "console"):
            tab.on(event, lambda complaint: self.complaints.append(str(complaint)))
        self.run, self.reload, self.back = tab.evaluate, tab.reload, tab.go_back
        self.key = tab.keyboard.press

    @classmethod
    @contextmanager
    def started(cls):
        path = require_tool("chromium")
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
            yield cls(browser.new_page())
            browser.close()

    def prepare(self, width, height, scheme, motion):
        self.tab.set_viewport_size({"width": width, "height": height})
        self.tab.emulate_media(color_scheme=scheme, reduced_motion=motion)

    def open(self, address):
        self.tab.goto(address)

    def click(self, selector, times=1):
        self.tab.click(selector, click_count=times)


class Firefox:
    def __init__(self, driver):
        self.driver, self.complaints = driver, []
        driver.script.add_javascript_error_handler(lambda error: self.complaints.append(error.text))
        self.back = driver.back

    @classmethod
    @contextmanager
    def started(cls):
        program, geckodriver = require_tool("firefox"), require_tool("geckodriver")
        from selenium import webdriver

        options = webdriver.FirefoxOptions()
        options.binary_location, options.enable_bidi = program, True
        options.add_argument("-headless")
        options.set_preference("network.dns.disabled", True)
        options.set_preference("ui.prefersReducedMotion", 1)
        with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
            yield cls(driver)

    def open(self, address):
        is_same_page = urldefrag(address).url == urldefrag(self.driver.current_url).url
        if is_same_page and "#" in address:
            self.driver.get(address)
        else:
            self._load(lambda: self.driver.get(address))

    def reload(self):
        self._load(self.driver.refresh)

    def _load(self, navigate):
        """The driver takes the old page's last write to its address for the end of the load."""
        from selenium.webdriver.support.wait import WebDriverWait

        self.run("() => { document.body.dataset.isOld = 'yes' }")
        navigate()
        is_loaded = "() => document.readyState === 'complete' && !document.body.dataset.isOld"
        WebDriverWait(self.driver, timeout=60).until(lambda _: self.run(is_loaded))

    def prepare(self, width, height, scheme, motion):
        assert (scheme, motion) == ("light", "reduce"), "only Chromium can change these"
        size = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(self.driver.current_window_handle, size)

    def run(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def key(self, name):
        from selenium.webdriver import ActionChains, Keys

        constant = name.replace("Arrow", "").replace("Page", "Page_").upper()
        key = name if len(name) == 1 else getattr(Keys, constant)
        ActionChains(self.driver).send_keys(key).perform()

    def click(self, selector, times=1):
        from selenium.webdriver import ActionChains

        target = self.driver.find_element("css selector", selector)
        if times == 2:
            ActionChains(self.driver, duration=0).double_click(target).perform()
        else:
            target.click()
