"""The page, in headless Chromium where it is installed."""

import json
import re

import pytest

from simadvisor import report
from simadvisor.report import phrases

HOSTILE = '</script></title><img src=x onerror="document.title=1">&amp;\'"'
PHONE = {"width": 360, "height": 640}
LIGHTNESS = "const lightness = (colour) => colour.match(/\\d+/g).slice(0, 3).reduce((sum, one) => sum + one / 3, 0);"
SLASHED = """<robot name="r">
<link name="left/base"><collision><geometry><box size="0.2 0.2 0.2"/></geometry></collision></link>
<link name="right/base"><collision><geometry><box size="0.2 0.2 0.2"/></geometry></collision></link>
<joint name="j" type="continuous"><parent link="left/base"/><child link="right/base"/><origin xyz="0.3 0 0"/></joint>
</robot>"""


@pytest.fixture
def hostile(check, scene):
    actors = {"ground": {"shape": "plane"}, "PLACEHOLDER": {"shape": "box", "size": 0.1}}
    data = check(scene(name="PLACEHOLDER", actors=actors, capacities={"gpu_max_rigid_contact_count": 1}))
    text = json.dumps(data).replace("capacities.", "PLACEHOLDER.")
    return json.loads(text.replace("PLACEHOLDER", json.dumps(HOSTILE)[1:-1]))


@pytest.mark.slow
def test_the_page_refers_to_nothing_outside_itself(arm):
    page = report.to_html(arm)
    assert "default-src &#x27;none&#x27;" in page
    assert not re.search(r"\b(src|href)=|url\(|@import|https?:|fetch\(", page)


def test_names_cannot_open_or_close_an_element(hostile):
    page = report.to_html(hostile)
    assert "<img" not in page and page.count("</script>") == 1


@pytest.mark.slow
def test_names_are_shown_as_they_are_written(browser, hostile):
    images, title = browser.open(hostile).run("return [document.images.length, document.title]")
    assert images == 0 and title.startswith(HOSTILE) and browser.text("h1").startswith(HOSTILE)
    assert HOSTILE in browser.text("#picture li") and browser.text("#command")


@pytest.mark.slow
@pytest.mark.parametrize("dark", [False, True])
def test_it_fits_a_phone_and_follows_dark_mode(browser, arm, dark):
    body = """const style = getComputedStyle(document.body), root = document.documentElement;
      return [root.scrollWidth - root.clientWidth, lightness(style.color) - lightness(style.backgroundColor)]"""
    spill, contrast = browser.open({**arm, "task": "x" * 200}, dark=dark, **PHONE).run(LIGHTNESS + body)
    assert spill == 0 and (contrast if dark else -contrast) > 180


@pytest.mark.slow
@pytest.mark.parametrize("width", [320, 360, 412])
def test_no_number_of_the_overrides_is_cut_on_a_phones_first_screen(browser, capped, width):
    body = """const block = $('#overrides'), box = block.getBoundingClientRect(), number = new Range();
      return [box.bottom, [...block.childNodes].filter((node) => /^\\d/.test(node.textContent)).map((node) => {
        number.setStart(node, 0); number.setEnd(node, /\\d+/.exec(node.textContent)[0].length);
        return number.getClientRects().length === 1 && number.getBoundingClientRect().right <= box.right; })]"""
    bottom, whole = browser.open({**capped, "task": "Isaac-Velocity-Rough-Unitree-Go2-v0"}, width, 640).run(body)
    assert bottom < 640 and whole == [True] * len(capped["overrides"]) != []


@pytest.mark.slow
def test_a_drawer_is_painted_under_the_blocks_in_it(check):
    painted = re.findall(r"<title>(top_drawer|block)", report.to_html(check("arm_cabinet", gpu="8GiB")))
    assert painted == sorted(painted, reverse=True) and len(set(painted)) == 2


@pytest.mark.slow
@pytest.mark.parametrize("secure", [True, False])
def test_the_keyboard_copies_the_overrides(browser, arm, secure):
    browser.open(arm).run("await navigator.clipboard.writeText('')")
    if not secure:  # As over plain HTTP.
        browser.run("navigator.clipboard.writeText = undefined")
    browser.press("Tab")
    browser.press("Enter")
    browser.until("return $('.paste [role=status]').textContent")
    assert browser.text(".paste [role=status]") == "Copied"
    assert browser.clipboard().replace("\\\n", "").split() == arm["overrides"]


@pytest.mark.slow
def test_values_that_cannot_fit_are_not_offered_as_the_fix(browser, check):
    data = check("decomposed_arm", gpu="1GiB")
    shown = browser.open(data).text("main")
    assert data["overrides"] and not browser.text("#overrides") and phrases.NO_VALUES in shown
    assert "Set capacities.gpu_found_lost_aggregate_pairs_capacity" not in shown and "To fit the GPU" not in shown
    browser.press("Tab")
    browser.press("Enter")
    assert phrases.NOT_ENOUGH in browser.text(".paste") and data["overrides"][0] in browser.text("#overrides")


@pytest.mark.slow
def test_a_capped_page_says_so_and_explains_its_counts(browser, capped):
    assert f"capped at {capped['num_envs']['planned']:,}" in browser.open(capped).text("h1")
    assert capped["larger_gpu"]["name"] in browser.text("#summary")
    assert all("a multiple of 512 for rl_games" in browser.text(css) for css in ("#summary", "#rounding"))


@pytest.mark.slow
def test_the_crossing_lies_on_both_lines_and_every_shape_is_drawn(browser, arm):
    body = """const chart = (selector) => $('#chart-contacts ' + selector), dot = chart('.crossing');
      const point = new DOMPoint(dot.cx.baseVal.value, dot.cy.baseVal.value);
      const dashes = (name) => getComputedStyle(chart('.' + name)).strokeDasharray;
      const drawn = $$('#picture .edge').filter((one) => one.isPointInStroke(one.getPointAtLength(0)));
      return [chart('.expected').isPointInStroke(point), chart('.current').getBBox().y - point.y,
        new Set(['expected', 'recommended', 'current', 'planned'].map(dashes)).size, drawn.length]"""
    on_demand, off_capacity, patterns, drawn = browser.open(arm).run(body)
    assert on_demand and abs(off_capacity) < 0.01 and patterns == 4 and drawn == len(arm["picture"]) > 100


@pytest.mark.slow
@pytest.mark.parametrize("buffer, by", [("found_lost_aggregate_pairs", 3), ("contacts", 3), ("found_lost_pairs", 2)])
def test_the_picture_has_the_shares_of_the_buffer_at_fault(browser, arm, buffer, by):
    """`by` is the column of bars: links, or actors for a buffer that counts whole ones."""
    body = f"""const texts = (css) => $$('details[open] ' + css).map((one) => one.innerText.replace('\\n', ': '));
      return [texts('.columns > :nth-child({by}) .share'), texts('#picture li'), $('g.shade4 title').textContent]"""
    bars, key, darkest = browser.open({**arm, "faults": {"current": [buffer], "planned": []}}).run(body)
    assert browser.text("#picture b") == browser.text("details[open] summary") == phrases.LABELS[buffer]
    assert key == bars[:5] and darkest in key


@pytest.mark.slow
@pytest.mark.parametrize("dark", [False, True])
def test_each_leader_ends_on_its_part_and_shows_on_any_shade(browser, arm, dark):
    body = """return $$('.pointer').map((pointer) => {
        const end = pointer.querySelector('.end'), point = new DOMPoint(end.cx.baseVal.value, end.cy.baseVal.value);
        const under = $$('#picture .face').filter((one) => one.isPointInFill(point) || one.isPointInStroke(point));
        const [line, rim] = ['.leader', '.rim'].map((css) => getComputedStyle(pointer.querySelector(css)).stroke);
        const part = $$('#picture li')[pointer.textContent - 1].textContent;
        return [under.some((one) => one.parentNode.textContent === part), end.getBoundingClientRect().width,
          Math.abs(lightness(line) - lightness(rim))];
      })"""
    leaders = browser.open(arm, dark=dark, **PHONE).run(LIGHTNESS + body)
    assert len(leaders) == 5 and all(on_it and size > 4 and contrast > 180 for on_it, size, contrast in leaders)


@pytest.mark.slow
def test_a_links_name_keeps_its_slash(browser, check, tmp_path):
    (tmp_path / "robot.urdf").write_text(SLASHED)
    data = check(tmp_path / "robot.urdf", capacities={"gpu_max_rigid_contact_count": 1})
    data["faults"]["current"] = ["contacts"]
    for shown in (browser.open(data).text("#picture ol"), browser.text(".columns"), report.to_text(data)):
        assert "left/base" in shown and "right/base" in shown


def test_links_with_one_name_are_told_apart():
    links = [("a", "/A/left/tip"), ("a", "/A/right/tip"), ("b", "/B/tip"), ("b", "/B/palm")]
    names = phrases.link_names([{"actor": actor, "link": link} for actor, link in links])
    assert names == ["/A/left/tip", "/A/right/tip", "b/tip", "palm"]
