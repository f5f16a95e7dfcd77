"""Makes docs/images/report.png, a picture of the top of a sample's HTML report. It needs Chromium.

usage: python scripts/report_picture.py [FILE]
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMAND = ("check", "decomposed_arm", "--gpu", "RTX 3070", "--num-envs", "4096")
WIDTH, HEIGHT = 1000, 850
# The verdict, the overrides, the table and the env are kept. What stands between and after them is left out.
CROP = """<style>
#summary, section > .quiet, summary, details > :not(#picture), section:has(#picture) ~ * { display: none }
h2 { margin-top: 1.2rem }
#picture { margin-top: 0 }
#picture svg { max-height: 17rem }
</style></head>"""
FLAGS = (
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--hide-scrollbars",
    "--blink-settings=preferredColorScheme=1",
    f"--window-size={WIDTH},{HEIGHT}",
)


def write_page(page: Path) -> None:
    env = {**os.environ, "PYTHONPATH": str(ROOT), "SIMADVISOR_CACHE": str(page.parent), "SIMADVISOR_SHELL": "posix"}
    words = [sys.executable, "-m", "simadvisor", *COMMAND, "-o", str(page)]
    done = subprocess.run(words, cwd=page.parent, env=env, capture_output=True, text=True)
    if not page.exists():
        sys.exit(f"`simadvisor check` failed:\n{done.stderr}")
    page.write_text(page.read_text(encoding="utf-8").replace("</head>", CROP), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", nargs="?", type=Path, default=ROOT / "docs" / "images" / "report.png")
    target = parser.parse_args().file
    browser = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if browser is None:
        sys.exit("This needs Chromium or Chrome on the PATH.")
    with tempfile.TemporaryDirectory() as name:
        page, picture, profile = (Path(name) / part for part in ("report.html", "report.png", "profile"))
        write_page(page)
        words = [browser, *FLAGS, f"--user-data-dir={profile}", f"--screenshot={picture}", page.as_uri()]
        done = subprocess.run(words, capture_output=True, text=True, timeout=300)
        if not picture.exists():
            sys.exit(f"The browser made no picture:\n{done.stderr}")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(picture, target)


if __name__ == "__main__":
    main()
