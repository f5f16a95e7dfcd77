"""The page, in headless Chromium where it is installed."""

import html
import json
import re
import shutil
import subprocess

import pytest

from simadvisor import report
from simadvisor.support.units import format_size

HOSTILE = '</script></title><img src=x onerror="document.title=1">&amp;\'"'
HARNESS = """<!doctype html><meta charset="utf-8"><iframe src="report.html" width="{width}" height="800"></iframe>
<output></output><script>
onload = () => {{
  const view = frames[0], page = view.document, $ = (selector) => page.querySelector(selector);
  const set = (selector, value, event = "input") => {{
    $(selector).value = value;
    $(selector).dispatchEvent(new view.Event(event));
  }};
  document.querySelector("output").textContent = JSON.stringify((() => {{ {body} }})());
}};
</script>"""


@pytest.fixture
def browse(tmp_path):
    """Opens a report in a frame, and returns what `body` returns there."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("needs Chromium")

    def run(data, body, width=1100, dark=False):
        (tmp_path / "report.html").write_text(report.to_html(data), encoding="utf-8")
        (tmp_path / "harness.html").write_text(HARNESS.format(width=width, body=body), encoding="utf-8")
        flags = ["--headless", "--no-sandbox", "--disable-gpu", "--allow-file-access-from-files", "--dump-dom"]
        flags += [
            "--disable-background-networking",
            "--disable-component-update",
            "--host-resolver-rules=MAP * ~NOTFOUND",
        ]
        flags += [f"--user-data-dir={tmp_path / 'profile'}", f"--blink-settings=preferredColorScheme={int(not dark)}"]
        command = [program, *flags, (tmp_path / "harness.html").as_uri()]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
        return json.loads(html.unescape(re.search("<output>(.*)</output>", done.stdout)[1]))

    return run


@pytest.fixture
def hostile(check, scene):
    actors = {"ground": {"shape": "plane"}, "PLACEHOLDER": {"shape": "box", "size": 0.1}}
    data = check(scene(name="PLACEHOLDER", actors=actors, capacities={"gpu_max_rigid_contact_count": 1}))
    text = json.dumps(data).replace("capacities.", "PLACEHOLDER.")
    return json.loads(text.replace("PLACEHOLDER", json.dumps(HOSTILE)[1:-1]))


def test_the_page_refers_to_nothing_outside_itself(arm):
    page = report.to_html(arm)
    assert "default-src &#39;none&#39;" in page
    assert not re.search(r"\b(src|href)=|url\(|@import|https?:|fetch\(", page)


def test_names_cannot_open_or_close_an_element(hostile):
    page = report.to_html(hostile)
    assert "<img" not in page and page.count("</script>") == 2


@pytest.mark.slow
def test_names_are_shown_as_they_are_written(browse, hostile):
    body = (
        "return [page.images.length, page.title, $('h1').textContent, $('#picture li').textContent, $('#trial').hidden]"
    )
    images, title, heading, link, hidden = browse(hostile, body)
    assert (
        (images, hidden) == (0, False) and title.startswith(HOSTILE) and heading.startswith(HOSTILE) and HOSTILE in link
    )


@pytest.mark.slow
@pytest.mark.parametrize("dark", [False, True])
def test_it_fits_a_phone_and_follows_dark_mode(browse, arm, dark):
    body = """const style = view.getComputedStyle(page.body), root = page.documentElement;
      return [root.scrollWidth - root.clientWidth, style.color, style.backgroundColor]"""
    spill, *colours = browse({**arm, "task": "x" * 200}, body, width=360, dark=dark)
    ink, paper = (sum(map(int, re.findall(r"\d+", colour))) / 3 for colour in colours)
    assert spill == 0 and (ink - paper if dark else paper - ink) > 180


@pytest.mark.slow
def test_the_crossing_lies_on_both_lines_and_every_shape_is_drawn(browse, arm):
    body = """const chart = (selector) => $('#chart-contacts ' + selector), dot = chart('.crossing');
      const point = new view.DOMPoint(dot.cx.baseVal.value, dot.cy.baseVal.value);
      const dashes = (name) => view.getComputedStyle(chart('.' + name)).strokeDasharray;
      const edges = [...page.querySelectorAll('#picture .edge')];
      const drawn = edges.filter((one) => one.isPointInStroke(one.getPointAtLength(0)));
      return [chart('.expected').isPointInStroke(point), chart('.current').getBBox().y - point.y,
        new Set(['expected', 'recommended', 'current', 'planned'].map(dashes)).size, drawn.length]"""
    on_demand, off_capacity, patterns, drawn = browse(arm, body)
    assert on_demand and abs(off_capacity) < 0.01 and patterns == 4 and drawn == len(arm["picture"]) > 100


@pytest.mark.slow
def test_trying_another_count_and_gpu_agrees_with_a_new_check(browse, check, arm):
    body = """set('#envs', 0);
      const refusal = $('#answer').textContent;
      set('#envs', 3072);
      set('#card', [...$('#card').options].find((one) => one.text === 'RTX 4090').value, 'change');
      const rows = [...$('#tried').tBodies[0].rows].map((row) => [...row.cells].map((cell) => cell.textContent));
      return [refusal, $('#answer').textContent, rows]"""
    refusal, answer, rows = browse(arm, body)
    real = check("decomposed_arm", num_envs=3072, gpu="RTX 4090")
    assert (
        refusal.startswith("Give a whole number")
        and f"fits the budget of {format_size(real['gpu']['budget'])}" in answer
    )
    configured, planned = (int(text.replace(",", "")) for text in re.findall(r"([\d,]+) as ", answer))
    assert configured == real["num_envs"]["max_as_configured"]
    assert planned == pytest.approx(real["num_envs"]["max_planned"], rel=0.1)
    assert int(rows[0][2].replace(",", "")) == pytest.approx(real["buffers"]["contacts"]["expected"], rel=0.01)
    assert [row[4] == "overflow" for row in rows] == [one["status"] == "overflow" for one in real["buffers"].values()]
