import pytest

from simadvisor.engines import physx
from simadvisor.errors import AdvisorError


@pytest.mark.parametrize(
    ("text", "name"), [("5.3", "PhysX 5.3.0"), (" v5.6.1", "PhysX 5.6.1"), ("Preview", "Isaac Gym Preview")]
)
def test_a_version_is_read_as_people_write_it(text, name):
    assert physx.parse_version(text).name == name


@pytest.mark.parametrize("text", ["", "5", "4.1", "5.3.1.2", "latest"])
def test_what_is_no_version_of_physx_5_is_refused(text):
    with pytest.raises(AdvisorError, match="`physx_version` must be like"):
        physx.parse_version(text)


def test_versions_compare_as_numbers_and_not_as_text():
    assert [physx.parse_version(text).has_env_ids for text in ("preview", "5.4.2", "5.5", "5.10")] == [
        False,
        False,
        True,
        True,
    ]


def test_an_overflow_can_crash_until_physx_5_12():
    versions = [physx.parse_version(text) for text in ("preview", "5.4.1", "5.11", "5.12")]
    assert [version.overflow_can_crash for version in versions] == [True, True, True, False]
