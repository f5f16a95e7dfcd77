from types import SimpleNamespace

from simadvisor.scene.assets import urls


def test_on_windows_a_mirror_has_no_name_that_is_reserved(monkeypatch):
    monkeypatch.setattr(urls, "sys", SimpleNamespace(platform="win32"))
    names = urls.mirrored("https://example.invalid/aux/a%3Fb/end./Con.usd/console.usd")
    assert names[2:] == ("_aux", "a_b", "end_", "_Con.usd", "console.usd")
