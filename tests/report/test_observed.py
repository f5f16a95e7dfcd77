"""The page of a run that the guard has watched."""

import pytest

from simadvisor.runtime.guard import Guard

pytestmark = pytest.mark.slow

CONTACTS, PATCHES = (f"env.sim.physics.gpu_max_rigid_{name}_count" for name in ("contact", "patch"))


@pytest.fixture
def watched(train_built, monkeypatch):
    """Returns the report of a run with one reading every ten minutes."""
    now = [0.0]
    monkeypatch.setattr(Guard.__init__, "__defaults__", (lambda: now[0],))

    def run(*readings, last=None, **options):
        training = train_built(blocks=1, **{"guard": "warn", **options})
        for peaks in readings:
            now[0] += 600
            training.steps(20, **peaks)
        if last:
            training.env_steps(1, **last)
        training.listener.closing()
        return training.report()

    return run


def overrides(browser):
    return dict(word.split("=") for word in browser.text("#overrides").replace("\\", "").split())


def test_an_overflow_leads_the_page_and_mends_its_overrides(browser, watched):
    data = watched({"patches": 9000}, {"patches": 200_000}, {})
    assert browser.open(data).text("h1") == "Blocks overflowed during the run, at 4,096 envs."
    assert int(overrides(browser)[PATCHES]) >= 400_000
    assert browser.text("h2") == "During the run"


def test_each_overflow_and_growth_is_listed_with_its_step_and_time(browser, watched):
    can_grow = {"guard": "grow", "between": lambda simulator: vars(simulator).update(obstacle=None, free=2**34)}
    data = watched({"patches": 9000}, **can_grow, last={"patches": 200_000})
    events = " ".join(browser.open(data).text("#events").split())
    assert "22 600.0 s patches overflowed" in events and "22 600.0 s patches went from 163,840 to" in events
    assert int(overrides(browser)[PATCHES]) >= 400_000 and "1 env step was affected" in browser.text("main")


def test_a_value_that_the_run_outgrew_is_not_offered(browser, watched):
    data = watched({"contacts": 10**6}, mode="report")
    assert data["buffers"]["contacts"]["planned"] > 10**6 and not data["observed"]["contacts"]["overflowed"]
    assert CONTACTS not in overrides(browser.open(data)) and overrides(browser)


def test_a_clean_run_says_that_it_had_the_plans_values(browser, watched):
    browser.open(watched({"contacts": 9000, "found_lost_pairs": 8}))
    assert browser.text(".paste p").startswith("The run used these values") and "wasted" in browser.text("h1")
    assert browser.text("#use-found_lost_pairs figcaption") == "found/lost pairs: <1% at its peak"


def test_a_buffer_with_no_key_and_a_blow_up_are_told(browser, watched):
    data = watched({"patches": 200_000})
    data["observed"]["patches"]["overflowed"]["override"], data["run"]["blow_up"] = None, True
    shown = browser.open(data).text("main")
    assert "Set gpu_max_rigid_patch_count to 425984 in the task's code" in shown and "blown up" in shown


@pytest.mark.parametrize("peak, shares", [(200_000, ["0%", "50%", "100%"]), (9 * 10**6, None)])
def test_the_chart_has_round_ticks_and_rings_the_overflow(browser, watched, peak, shares):
    body = """const chart = $('#use-patches svg'), ring = chart.querySelector('.crossing');
      const point = new DOMPoint(ring.cx.baseVal.value, ring.cy.baseVal.value), frame = chart.getBoundingClientRect();
      const labels = [...chart.querySelectorAll('text')], boxes = labels.map((one) => one.getBoundingClientRect());
      const root = document.documentElement;
      return [labels.map((one) => one.textContent), chart.querySelector('.expected').isPointInStroke(point),
        point.y - chart.querySelector('.current').getBBox().y, root.scrollWidth - root.clientWidth,
        boxes.every((box) => box.left >= frame.left && box.right <= frame.right && box.top >= frame.top)]"""
    data = watched({"patches": 9000}, {"patches": peak}, {}, {})
    labels, on_the_line, off_capacity, spill, inside = browser.open(data, width=360, dark=True).run(body)
    assert labels[3:] == ["0", "10", "20", "30", "40", "minutes"]
    assert labels[:3] == (shares or [f"{times}\N{MULTIPLICATION SIGN}" for times in (0, 20, 40)])
    assert on_the_line and abs(off_capacity) < 0.01 and spill == 0 and inside
