"""The playground behind a local server, and a visitor who uses it in a browser."""

import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlencode

# Only a hang should run into this, however busy the machine is.
MOST_SECONDS = 180


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requested.append(self.path)
        if any(word in self.path for word in self.server.withheld):
            self.send_error(404)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def served(site):
    """The site is in a folder of the host, as it would be on most hosts."""
    handler = partial(_Handler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.address = f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.requested, server.withheld = [], []
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


class Visitor:
    def __init__(self, browser, server):
        self.browser, self.server, self.run = browser, server, browser.run

    def wait_until(self, condition):
        deadline = time.monotonic() + MOST_SECONDS
        while not self.run(f"() => Boolean({condition})"):
            assert time.monotonic() < deadline, f"{condition}: {self.text('#answer')}"
            time.sleep(0.02)

    def verdict(self):
        """The first line of the answer, once it has come."""
        self.wait_until("document.querySelector('[aria-busy=false]:not(:has(iframe.loading))')")
        return self.text("#verdict")

    def start_link(self, **fields):
        script = """(address) => new Promise((resolve) => {
          history.replaceState(null, "", "#elsewhere");
          addEventListener("hashchange", () => resolve(true), { once: true });
          location.hash = address;
        })"""
        self.run(script, urlencode(fields))

    def follow_link(self, **fields):
        self.start_link(**fields)
        return self.verdict()

    def of_each(self, selector, function):
        script = f"(selector) => [...document.querySelectorAll(selector)].map({function})"
        return self.run(script, selector)

    def text(self, selector):
        (text,) = self.of_each(selector, "(part) => part.value || part.textContent")
        return " ".join(text.split())

    def facts(self, part="#facts"):
        labels, texts = (
            self.of_each(f"{part} {tag}", "(e) => e.textContent") for tag in ("dt", "dd")
        )
        return dict(zip(labels, texts, strict=True))

    def in_frame(self, function):
        return self.run(f"() => ({function})(document.querySelector('iframe').contentDocument)")

    def status(self):
        return self.in_frame("(page) => page.getElementById('status').textContent")

    def click(self, selector):
        self.browser.click(selector)

    def ask(self, what):
        self.click(f"#asks [value='{what}']")
        return self.verdict()

    def focus(self, selector):
        self.run("(selector) => document.querySelector(selector).focus()", selector)

    def keys(self, *keys):
        for key in keys:
            self.browser.key(key)

    def type(self, field, text):
        self.focus(f"[name={field}]")
        self.run("() => document.activeElement.select()")
        self.keys(*text)
        return self.verdict()

    def open_file(self, name, text):
        script = """([name, text]) => {
          const picker = document.getElementById("file-picker");
          const files = new DataTransfer();
          files.items.add(new File([text], name));
          picker.files = files.files;
          picker.dispatchEvent(new Event("change"));
        }"""
        before = self.run("() => location.hash")
        self.run(script, [name, text])
        self.wait_until(f"location.hash !== {before!r}")
        return self.verdict()

    def has_fetched(self, word):
        return any(word in path for path in self.server.requested)
