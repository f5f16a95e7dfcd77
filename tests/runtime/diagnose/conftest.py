"""Fixtures for the log tests."""

import io

import pytest

from simadvisor.runtime import diagnose


@pytest.fixture(scope="session")
def read():
    """Diagnoses the given lines, or bytes."""

    def run(*lines):
        data = lines[0] if isinstance(lines[0], bytes) else "".join(f"{line}\n" for line in lines).encode()
        return diagnose.diagnose(io.BytesIO(data))

    return run
