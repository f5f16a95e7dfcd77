"""Headless Chromium, driven over its debugging pipe so that keys, the clipboard and Back are real; and a report."""

import itertools
import json
import os
import select
import shutil
import subprocess
import time

import pytest

from simadvisor import report

FLAGS = (
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
)
KEYS = {"Tab": (9, ""), "Enter": (13, "\r"), "Backspace": (8, "")}
HELPERS = "const $ = (css) => document.querySelector(css), $$ = (css) => [...document.querySelectorAll(css)];"
SECONDS = 120


class Browser:
    """One tab."""

    def __init__(self, program, folder):
        self._folder, self._numbers, self._received, self._session = folder, itertools.count(1), b"", {}
        # Chromium reads commands from descriptor 3 and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null', "sh", program, *FLAGS, f"--user-data-dir={folder}"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self._process = subprocess.Popen(command, bufsize=0, **pipes)
        self.send("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
        tab = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", flatten=True, **tab)
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        self.send("Page.enable")

    def close(self):
        self._process.communicate(timeout=SECONDS)  # It ends when its input does.

    def send(self, method, **params):
        number = next(self._numbers)
        message = {"id": number, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while True:
            while b"\0" not in self._received:
                assert select.select([self._process.stdout], [], [], SECONDS)[0], f"No answer to {method}."
                chunk = os.read(self._process.stdout.fileno(), 2**20)
                assert chunk, "Chromium has ended."
                self._received += chunk
            text, _, self._received = self._received.partition(b"\0")
            answer = json.loads(text)
            if answer.get("id") == number:
                assert "error" not in answer, answer
                return answer["result"]

    def open(self, data, width=1100, height=800, dark=False):
        """Shows a report, or a page's whole text."""
        path = self._folder / f"report{next(self._numbers)}.html"
        path.write_text(data if isinstance(data, str) else report.to_html(data), encoding="utf-8")
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.send("Emulation.setScrollbarsHidden", hidden=True)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.send("Emulation.setEmulatedMedia", features=[scheme])
        self.send("Page.navigate", url=path.as_uri())
        self.until(f"return location.href === {json.dumps(path.as_uri())} && document.readyState === 'complete'")
        return self

    def leave_and_come_back(self):
        address = self.run("return location.href")
        self.open("<p>Elsewhere</p>")
        history = self.send("Page.getNavigationHistory")
        self.send("Page.navigateToHistoryEntry", entryId=history["entries"][history["currentIndex"] - 1]["id"])
        self.until(f"return location.href === {json.dumps(address)} && document.readyState === 'complete'")

    def run(self, body):
        """Returns what the body of an async function returns. `$` and `$$` find elements."""
        source = f"(async () => {{ {HELPERS} {body} }})()"
        found = self.send("Runtime.evaluate", expression=source, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in found, found
        return found["result"].get("value")

    def until(self, body):
        deadline = time.monotonic() + SECONDS
        while True:
            try:
                assert self.run(body), body  # It also fails while one page gives way to the next.
                return
            except AssertionError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def text(self, css):
        """Returns what can be seen of an element's text."""
        return self.run(f"const one = $({json.dumps(css)}); return one?.checkVisibility() ? one.innerText : ''")

    def press(self, key):
        code, text = KEYS[key]
        for kind in ("keyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, key=key, code=key, windowsVirtualKeyCode=code, text=text)

    def type(self, css, text):
        self.run(f"$({json.dumps(css)}).focus(); $({json.dumps(css)}).select()")
        self.press("Backspace")
        self.send("Input.insertText", text=text)

    def choose(self, css, label):
        self.run(
            f"""const list = $({json.dumps(css)});
            list.selectedIndex = [...list.options].findIndex((one) => one.text === {json.dumps(label)});
            list.dispatchEvent(new Event("input", {{bubbles: true}}));"""
        )

    def clipboard(self):
        return self.run("return navigator.clipboard.readText()")


@pytest.fixture(scope="session")
def capped(check):
    return check("decomposed_arm", gpu="RTX 3080", num_envs=16384)


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None or os.name == "nt":
        pytest.skip("needs Chromium")
    opened = Browser(program, tmp_path_factory.mktemp("browser"))
    yield opened
    opened.close()
