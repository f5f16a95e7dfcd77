"""The manual's commands work and print what it shows, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys

import pytest


def commands(repo):
    """Returns each command in the README's shell blocks, without its comment."""
    blocks = re.findall(r"```sh\n(.*?)```", (repo / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    return [shlex.split(part, comments=True) for line in "".join(blocks).splitlines() for part in line.split("&&")]


def compared(repo, page, *options):
    """Runs a page's commands, and returns the status and the text of comparing their output with the page's."""
    script = [sys.executable, repo / "scripts/readme_report.py", "--check", *options, page]
    done = subprocess.run(script, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.slow
def test_the_readmes_sample_is_checked_and_advised(repo, cli, tmp_path):
    assert ["simadvisor", "check"] in commands(repo)
    done = cli("check")
    assert (done.returncode, done.stderr) == (1, "") and "will overflow" in done.stdout
    [(script, *words)] = [words[1:] for words in commands(repo) if words[0] == "python" and "+advisor=on" in words]
    done = subprocess.run([sys.executable, repo / script, *words], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "Changed in the config" in done.stderr


@pytest.mark.slow
def test_the_readmes_task_is_checked_by_its_name(repo, cli, lab_python):
    [words] = [words[1:] for words in commands(repo) if words[:2] == ["simadvisor", "check"] and words[2:]]
    done = cli(*words, "--python", lab_python)
    assert done.returncode == 0 and done.stdout.startswith(f"{words[1]} may run")


@pytest.mark.slow
def test_the_readme_shows_what_isaac_lab_prints(repo, lab_python):
    assert compared(repo, repo / "README.md", "--lab", lab_python) == (0, "")


@pytest.mark.slow
def test_the_tutorial_shows_what_its_commands_print(repo):
    assert compared(repo, repo / "docs/tutorial.md") == (0, "")


def test_the_tutorial_pastes_the_overrides_that_it_was_given(repo):
    text = (repo / "docs/tutorial.md").read_text(encoding="utf-8")
    given, pasted = (re.findall(rf"^{indent}(capacities\.\S+)", text, re.MULTILINE) for indent in (" " * 2, " " * 4))
    assert pasted == given[: len(pasted)] != []


@pytest.mark.slow
@pytest.mark.parametrize(("shown", "wrong"), [("377,614.", "577,614."), ("contact_buffer", "patch_buffer")])
def test_a_wrong_figure_or_word_in_shown_output_is_noticed(repo, tmp_path, shown, wrong):
    first_step = (repo / "docs/tutorial.md").read_text(encoding="utf-8").split("## 2.")[0]
    (tmp_path / "page.md").write_text(first_step.replace(shown, wrong), encoding="utf-8")
    status, text = compared(repo, tmp_path / "page.md")
    assert status == 1 and "is out of date" in text


def test_the_readme_lists_every_page(repo):
    text = (repo / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in (repo / "docs").glob("*.md") if f"(docs/{page.name})" not in text] == []


@pytest.mark.parametrize("pattern", ["README.md", "docs/*.md"])
def test_links_lead_to_files_and_headings(repo, pattern):
    for page in repo.glob(pattern):
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            text = (page.parent / (name or page.name)).read_text(encoding="utf-8", errors="replace")  # Or a picture.
            headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings], page
