"""Headless Chromium, driven through ChromeDriver's WebDriver protocol."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

FLAGS = [
    "--headless",
    "--window-size=1500,1000",
    "--force-prefers-reduced-motion",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# A timer that is set in an animation frame fires once that frame has been painted.
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"

# The page's clock starts with the navigation.
ON_EVERY_PAGE = f"""
window.opened = new Promise((done) => addEventListener("load", done))
    .then(() => {PAINTED}).then(() => performance.now());
"""


class Browser:
    """One session of the driver that listens on a local port."""

    def __init__(self, port: int, binary: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port)
        flags = [*FLAGS, "--no-sandbox"] if os.geteuid() == 0 else FLAGS
        options = {"goog:chromeOptions": {"binary": binary, "args": flags}}
        self.path = "/session"
        self.path += "/" + self.call("", {"capabilities": {"alwaysMatch": options}})["sessionId"]
        hook = {"cmd": "Page.addScriptToEvaluateOnNewDocument", "params": {"source": ON_EVERY_PAGE}}
        self.call("/goog/cdp/execute", hook)

    def call(self, command: str, body: object, method: str = "POST") -> Any:
        self.connection.request(method, self.path + command, json.dumps(body))
        response = self.connection.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(value["message"])
        return value

    def run(self, script: str) -> Any:
        return self.call("/execute/sync", {"script": script, "args": []})

    def open(self, page: Path) -> float:
        """Returns the milliseconds from navigating to the first frame that shows the graph."""
        self.call("/url", {"url": "about:blank"})
        self.call("/url", {"url": page.as_uri()})
        if not self.run("return document.querySelector('.node') !== null"):
            raise RuntimeError(f"{page} shows no graph")
        return float(self.run("return opened"))

    def time(self, action: str) -> float:
        """Returns the milliseconds from starting a script to the next painted frame."""
        end = f"{PAINTED}.then(() => performance.now() - start)"
        return float(self.run(f"const start = performance.now(); {action}; return {end}"))


@contextmanager
def chromium() -> Iterator[Browser]:
    binary = shutil.which("chromium") or shutil.which("google-chrome")
    if binary is None or shutil.which("chromedriver") is None:
        sys.exit("chromium and chromedriver must be on the PATH")
    with subprocess.Popen(
        ["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True
    ) as driver:
        try:
            lines = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout or [])
            browser = Browser(int(next(filter(None, lines))[1]), binary)
            try:
                yield browser
            finally:
                browser.call("", {}, "DELETE")
        finally:
            driver.terminate()
