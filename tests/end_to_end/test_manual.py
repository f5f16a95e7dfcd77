"""The README's commands work, and the manual's links lead somewhere."""

import re
import shlex

import pytest


def commands(repo):
    """Returns each command in the README's shell blocks, without its comment."""
    blocks = re.findall(r"```sh\n(.*?)```", (repo / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    return [shlex.split(part, comments=True) for line in "".join(blocks).splitlines() for part in line.split("&&")]


@pytest.mark.slow
def test_each_simadvisor_command_in_the_readme_runs(repo, cli, tmp_path):
    (tmp_path / "crashed_run.log").write_text(
        "Patch buffer overflow detected, please increase its size to at least 99\n"
    )
    (tmp_path / "train.py").write_text("print('epoch 1')\n")
    (tmp_path / "path/to/cfg/task").mkdir(parents=True)
    (tmp_path / "path/to/cfg/config.yaml").write_text("defaults: [_self_, {task: FrankaCabinet}]\n")
    task = "num_envs: 16\nphysx: {gpu_max_rigid_contact_count: 524288}\n"
    (tmp_path / "path/to/cfg/task/FrankaCabinet.yaml").write_text(task)
    ours = [words[1:] for words in commands(repo) if words[0] == "simadvisor"]
    assert ["check"] in ours
    for words in ours:
        done = cli(*words, cwd=tmp_path)
        assert (done.returncode in (0, 1), done.stderr) == (True, ""), words
        assert done.stdout


def test_the_readmes_report_has_the_verdict_and_the_keys_that_check_gives(repo, cli):
    """The figures are left out, since their last digits can differ between processors."""
    command, shown = re.search(
        r"\$ simadvisor (.*?)\n(.*?)```", (repo / "README.md").read_text("utf-8"), re.DOTALL
    ).groups()
    printed = cli(*shlex.split(command)).stdout
    assert printed.splitlines()[0] == shown.splitlines()[0]
    assert re.findall(r"\S+=", printed) == re.findall(r"\S+=", shown) != []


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
