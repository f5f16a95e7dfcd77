import textwrap

import pytest

from simadvisor.config.python import Project, SourceReader


@pytest.fixture
def read(tmp_path):
    """Writes `main.py` and any other files, and returns the reader and the module."""

    def run(source, others=(), **options):
        for name, text in {"main.py": source, **dict(others)}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(textwrap.dedent(text))
        reader = SourceReader(Project(tmp_path), **options)
        with reader.within_limits():
            return reader, reader.module(tmp_path / "main.py")

    return run
