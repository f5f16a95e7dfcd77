"""A log gives the same result however it was printed, saved or cut into blocks."""

import gzip
import io
import lzma
import random
import textwrap
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simadvisor.errors import AdvisorError
from simadvisor.runtime import diagnose
from simadvisor.runtime.diagnose import render, scan

PATCH = "PhysX error: Patch buffer overflow detected, please increase its size to at least {} in the scene desc!"
PAIRS = "The application needs to increase PxGpuDynamicsMemoryConfig::foundLostPairsCapacity to {}, otherwise, it fails"
LOG = f"démarrage 上\n{PATCH.format(1200)}\n, FILE a.cpp, LINE 7\n{PATCH.format(345678)}\ndone\n"
PREFIXES = [
    "",
    "[rank3]: ",
    "[default0]:",
    "12: ",
    " 3: ",
    "node07: ",
    "[1,0]<stderr>:",
    "trainer-1  | ",
    "(Worker pid=4021, ip=10.0.0.1) ",
    "2025-03-15T15:07:10.123456Z [job] ",
    "2025-03-15T15:07:10.1Z stderr F ",
    "Mar  5 10:00:00 box python[12]: ",
    "10:00:00 ",
    "2025-03-15 10:00:00,123 INFO ",
    "[2025-03-15 10:00:00,123][train][INFO] - ",
    "> ",
    "│ ",
    "\x1b[31m[rank0]:\x1b[0m ",
]


def summary(diagnosis):
    return diagnosis.cause, diagnosis.at_least, [evidence.line for evidence in diagnosis.faults[0].evidence]


@pytest.mark.parametrize(
    "data",
    [
        *(LOG.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        LOG.encode("cp1252", errors="replace"),
        LOG.replace("\n", "\r\n").encode("utf-16"),
        LOG.replace("\n", "\r").encode(),
        LOG.replace("done", "10%\r20%\r").replace("démarrage", "1%\r2%\r").encode(),
        LOG.replace("345678", "\x1b[1;36m345678\x1b[0m").replace("overflow", "\x1b[31moverflow\x1b[m").encode(),
        LOG.encode().replace(b"done", b"\xff\xfe\x80\0").replace(b"Patch", b"\xc3Patch"),
        LOG.replace(" ", "\xa0").encode(),
        gzip.compress(LOG.encode("utf-16"), mtime=0),
        gzip.compress(LOG[:60].encode(), mtime=0) + gzip.compress(LOG[60:].encode(), mtime=0),
    ],
    ids=range(15),
)
def test_a_log_reads_the_same_however_it_was_saved(read, data):
    assert summary(read(data)) == ("patch_buffer", 345678, [2, 4])


@pytest.mark.parametrize("stray", [b"\xff", b"\xe9\xa0", b"\0", b"\0\x80", b"\0" * 600, "ok\n".encode("utf-16-le")])
@pytest.mark.parametrize("line", [b"loss: nan\n", b"CUDA out of memory\n", b"std::bad_alloc!\n"])
def test_a_short_log_is_not_taken_for_utf_16_for_a_few_stray_bytes(read, line, stray):
    for data in (stray + line, line + stray, line[:-1] + stray + b"\n"):
        assert read(data).cause == read(line).cause is not None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_colours_times_and_progress_are_read_in_any_encoding(read, encoding):
    text = f"\x1b[1m epoch 7 \x1b[0m\n10:00:00 \x1b[31m上 {PATCH.format(5)}\x1b[0m\n"
    assert render.to_json(read(text.encode(encoding))) == render.to_json(read(text.encode()))


def test_paths_and_streams_that_trickle_are_read(tmp_path):
    class Trickle(io.BytesIO):
        def read(self, size=-1):
            return super().read(1)

    path = tmp_path / "é run.LOG"
    path.write_bytes(gzip.compress(LOG.encode()))
    for log in (path, str(path), Trickle(path.read_bytes()), Trickle(LOG.encode("utf-16"))):
        assert summary(diagnose.diagnose(log)) == ("patch_buffer", 345678, [2, 4])


@pytest.mark.slow
@pytest.mark.parametrize("prefix", PREFIXES)
@pytest.mark.parametrize(("message", "printed"), [(PATCH, 2345678), (PAIRS, -2014081303)])
def test_a_message_that_wraps_at_any_width_keeps_its_figure(read, prefix, message, printed):
    text = message.format(printed)
    for width in range(20, len(text)):
        cut = [text[start : start + width] for start in range(0, len(text), width)]
        for lines in (cut, textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)):
            diagnosis = read(*(prefix + line for line in [*lines, "2048 envs"]))
            assert diagnosis.at_least == printed % 2**32, lines


@pytest.mark.slow
def test_a_prefixed_message_keeps_its_figure_wherever_one_break_falls(read):
    for text in (PATCH.format(2345678), PAIRS.format(2345678)):
        for cut in range(len(text)):
            assert read(f"[rank0]: {text[:cut]}", f"[rank0]: {text[cut:]}").at_least == 2345678, cut


@pytest.mark.slow
def test_an_error_code_is_read_wherever_its_line_wraps(read):
    text = "PxgCudaDeviceMemoryAllocator fail to allocate memory 339738624 bytes!! Result = "
    for cut in range(len(text) + 1):
        assert read(text[:cut], text[cut:] + "2").cause == "physx_out_of_memory"
        assert read(text[:cut], text[cut:] + "700").cause == "undetermined"


@pytest.mark.slow
@given(st.integers(-400, 400), st.sampled_from(["\n", " "]), st.sampled_from([5555555, -2014081303]))
def test_a_message_across_the_end_of_a_block_is_read_whole(read, shift, separator, printed):
    text = PAIRS.format(printed)
    wrapped = "\n".join(text[start : start + 18] for start in range(0, len(text), 18)) if separator == "\n" else text
    filler = ("step ok" + separator) * scan.BLOCK
    before = filler[: scan.BLOCK - 100 + shift // 4] + separator
    fault = read((before + wrapped + separator + filler[: scan.BLOCK]).encode()).faults[0]
    assert fault.at_least == printed % 2**32
    assert [evidence.line for evidence in fault.evidence] == [before.count("\n") + 1 + (separator == "\n")]


def test_figures_and_upsets_in_distant_blocks_keep_their_order(read):
    filler = ["iteration 17 of 500, mean reward 3.5"] * 10_000
    lines = [PATCH.format(100), *filler, PATCH.format(300), *filler, "loss: nan", *filler, PATCH.format(900), *filler]
    diagnosis = read(*lines)
    assert summary(diagnosis) == ("patch_buffer", 900, [1, 30_004])
    assert diagnosis.faults[0].trusted == 300
    assert diagnosis.faults[1].evidence[0].line == 20_003


def test_a_fault_is_found_among_blocks_that_are_passed_over(read):
    filler = ["step ok"] * 100_000
    assert summary(read(*filler, "CUDA out of memory.", *filler)) == ("torch_out_of_memory", None, [100_001])


def test_memory_does_not_grow_with_an_endless_line():
    class Endless:
        left = 40

        def read(self, size):
            self.left -= 1
            return b"[" * size if self.left > 0 else b"" if self.left else PATCH.format(7).encode()

    tracemalloc.start()
    diagnosis = diagnose.diagnose(Endless())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert summary(diagnosis) == ("patch_buffer", 7, [1])
    assert "overflow" in diagnosis.faults[0].evidence[0].text[:310]
    assert peak < 20 * scan.BLOCK


def test_a_gzip_file_that_was_cut_short_is_read_as_far_as_it_goes(read):
    rng = random.Random(0)
    tail = "".join(f"{rng.random()}\n" for _ in range(2000))
    diagnosis = read(gzip.compress((LOG + tail).encode())[:-2000])
    assert diagnosis.at_least == 345678
    assert "cut short" in diagnosis.notes[0]
    with pytest.raises(AdvisorError, match="cut short"):
        read(gzip.compress((tail + LOG).encode())[:-2000])


def test_another_archive_is_refused_and_not_called_clean(read):
    with pytest.raises(AdvisorError, match="not a text log"):
        read(lzma.compress(LOG.encode()))


FRAGMENTS = [PATCH[:50], PATCH[50:81], PAIRS[:87], "\n", "\r", "-", "~", "9" * 25, "7", ",", "[", "\x1b[", "loss: nan"]


@given(st.lists(st.sampled_from([text.encode() for text in FRAGMENTS]) | st.binary(max_size=8), max_size=30))
def test_any_bytes_give_a_diagnosis_or_one_message(read, parts):
    data = b"log\n" + b"".join(parts)
    try:
        diagnosis = read(data)
    except AdvisorError as error:
        assert "not a text log" in str(error)
        return
    assert all(1 <= line.line <= data.count(b"\n") + 1 for fault in diagnosis.faults for line in fault.evidence)
    assert render.to_text(diagnosis).replace("\n", "").isprintable()
