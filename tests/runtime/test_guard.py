"""The guard's record, from scripted readings and from the engine's real messages."""

import pytest

from simadvisor.engines.gauge import Gauge, NoStatistics
from simadvisor.runtime.guard import Guard

PATCHES = "PhysX error: Patch buffer overflow detected, please increase its size to at least {} in the scene desc!"


class Scripted(Gauge):
    def __init__(self):
        super().__init__()
        self.peaks, self.readings = {}, 0

    def statistics(self):
        self.readings += 1
        if self.peaks is None:
            raise NoStatistics("of a reason")
        return self.peaks


@pytest.fixture
def guard():
    now = [0.0]
    made = Guard(Scripted(), {"contacts": 1000, "patches": 100}, lambda: now[0])

    def run(steps, seconds_a_step=0.01):
        news = []
        for _ in range(steps):
            now[0] += seconds_a_step
            if made.is_due_after_step():
                news.append(made.read())
        return news

    made.run = run
    return made


def overflowing(guard):
    return [name for name, use in guard.uses.items() if use.overflows]


def test_it_reads_the_first_steps_and_then_once_a_second(guard):
    guard.run(10)
    assert guard.gauge.readings == 10
    guard.run(1000, 2**-7)
    assert guard.gauge.readings == 10 + 7


def test_a_buffer_is_nearly_full_only_past_four_fifths(guard):
    states = []
    for peak in (80, 81, 100, 101):
        guard.gauge.peaks = {"patches": peak}
        guard.run(1)
        states.append((guard.uses["patches"].is_nearly_full, guard.is_clean))
    assert states == [(False, True), (True, True), (True, True), (True, False)]


def test_an_overflow_lies_between_the_last_clean_reading_and_the_next(guard):
    guard.run(12, 0.25)
    guard.gauge.peaks = {"patches": 101, "contacts": 10}
    guard.run(8, 0.25)
    patches, contacts = guard.uses["patches"], guard.uses["contacts"]
    assert (patches.last_clean.step, [one.step for one in patches.overflows], patches.peak) == (10, [14], 101)
    assert (contacts.last_clean.step, contacts.overflows) == (18, [])


def test_without_statistics_it_says_so_once_and_goes_by_the_messages(guard):
    guard.gauge.peaks = None
    assert [news.no_statistics for news in guard.run(2)] == ["of a reason", ""]
    for figure in (150, 320, 200):
        guard.gauge.hear(PATCHES.format(figure))
    assert guard.run(1) and overflowing(guard) == ["patches"]
    assert (guard.uses["patches"].peak, guard.gauge.readings) == (320, 1)


def test_a_message_counts_where_the_statistics_show_room(guard):
    guard.gauge.peaks = {"contacts": 10}
    guard.gauge.hear("Contact buffer overflow detected, please increase its size in the scene desc!")
    guard.gauge.hear("PhysX error: something else")
    assert guard.run(1) and overflowing(guard) == ["contacts"]


def test_a_long_run_keeps_a_short_history_that_ends_at_the_peak(guard):
    for peak in range(1, 900):
        guard.gauge.peaks = {"contacts": peak}
        guard.run(1, 2)
    history = guard.uses["contacts"].history
    assert len(history) <= 200
    assert (history[0][1], history[-1][1]) == (1, 899)


def test_a_new_kind_of_message_is_read_at_once_and_no_flood_hides_it(guard):
    guard.run(20)
    guard.gauge.hear(PATCHES.format(150))
    for number in range(5000):
        guard.gauge.hear(f"PhysX error: joint {number} is odd")
    assert guard.run(1) and overflowing(guard) == ["patches"]
    guard.gauge.hear(PATCHES.format(160))
    assert guard.run(1) == []


def test_an_engine_that_never_gives_a_figure_is_not_taken_for_a_clean_one(guard):
    guard.gauge.statistics = lambda: None
    assert [news.no_statistics for news in guard.run(2)] == ["the engine gives none", ""] and guard.source is None
