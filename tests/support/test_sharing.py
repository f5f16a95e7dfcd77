import sys

import pytest

from simadvisor.support import sharing
from simadvisor.support.sharing import shareable


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("postgres://u:PW@h/db", "postgres://h/db"),
        ("mongodb+srv://u:P@W/x#y?z@h:1/db?password=PW", "mongodb+srv://h:1/db"),
        ("https://PW@h/a.usd#PW", "https://h/a.usd"),
        ("/somewhere/ftp:/u:PW@h/a.usd?key=PW", "/somewhere/ftp:/h/a.usd"),
        ("jdbc:sqlserver://h;password=PW", "jdbc:sqlserver://h"),
        ("https://h/my robot.usd?key=PW", "https://h/my robot.usd"),
        ("`https://h/my robot.usd?key=P'W` is absent, as is `b`.", "`https://h/my robot.usd` is absent, as is `b`."),
        ("a={f:'https://u:PW@h/a?k=PW',n:1}", "a={f:'https://h/a',n:1}"),
        ("See https://h/a?k=PW, or s3://u:PW@h/b.", "See https://h/a, or s3://h/b."),
        ("https://h:8080/a@v1/b.usd", "https://h:8080/a@v1/b.usd"),
        ("package://arm/meshes/a.stl: is it there?", "package://arm/meshes/a.stl: is it there?"),
        ("https://h/made-up-token/a.usd", "https://h/$TOKEN/a.usd"),
    ],
)
def test_a_url_loses_its_secrets_and_nothing_else(text, expected, monkeypatch):
    monkeypatch.setattr(sharing, "INTERPOLATED", {"TOKEN": "made-up-token", "SHORT": "a"})
    assert shareable(text) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX paths and links")
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{top}/ada/work/task/a b.usd", "a b.usd"),
        ("{top}/link/a.usd", "a.usd"),
        ("{top}/ada/work/task", "."),
        ("{top}/ada/work/task/-a.usd", "./-a.usd"),
        ("{top}/ada/work/task 2/a.usd", "../task 2/a.usd"),
        ("{top}/ada/work/task.old/a.usd", "../task.old/a.usd"),
        ("{top}/ada/a.usd", "~/a.usd"),
        ("In {top}/ada/work/task, `{top}/ada/work/task/a` is file://{top}/ada/b.", "In ., `a` is file://~/b."),
        ("robot={top}/ada/work/a.usd", "robot=../a.usd"),
        ("{top}/adam/a.usd", "{top}/adam/a.usd"),
        ("/mirror{top}/ada/a.usd", "/mirror{top}/ada/a.usd"),
    ],
)
def test_a_path_starts_from_the_working_folder_or_the_home_folder(text, expected, tmp_path, monkeypatch):
    (tmp_path / "ada/work/task").mkdir(parents=True)
    (tmp_path / "link").symlink_to(tmp_path / "ada/work/task")
    monkeypatch.chdir(tmp_path / "link")
    monkeypatch.setenv("PWD", str(tmp_path / "link"))
    monkeypatch.setenv("HOME", str(tmp_path / "ada"))
    assert shareable({"a": [text.format(top=tmp_path), 1]}) == {"a": [expected.format(top=tmp_path), 1]}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX paths")
def test_a_prim_with_the_name_of_a_top_folder_is_left_alone(monkeypatch):
    monkeypatch.setenv("HOME", "/usr")
    assert shareable(["/usr", "/usr/left_foot", "/usr/bin/a.usd"]) == ["/usr", "/usr/left_foot", "~/bin/a.usd"]
