import threading
import time

from simadvisor.support.locks import locked


def test_holders_take_turns_and_leave_nothing_behind(tmp_path):
    events = []

    def hold():
        with locked(tmp_path):
            events.append("in")
            time.sleep(0.05)
            events.append("out")

    threads = [threading.Thread(target=hold) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (events, list(tmp_path.iterdir())) == (["in", "out"] * 2, [])
