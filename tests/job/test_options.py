import pytest

from simadvisor.config.view import ConfigView
from simadvisor.errors import AdvisorError
from simadvisor.job.options import parse_options


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"num_env": 4}, "`num_envs`"),
        ({"num_envs": 0}, "from 1 to"),
        ({"num_envs": 10**12}, "from 1 to"),
        ({"capacities": {"gpu_max_rigid_contacts": 1}}, "gpu_max_rigid_contact_count"),
        ({"spacing": "inf"}, "spacing"),
        ({"host_memory": "2"}, "needs a unit"),
        ({"cap": "maybe"}, "true or false"),
    ],
)
def test_a_bad_option_is_named(values, message):
    with pytest.raises(AdvisorError, match=message):
        parse_options(values)


def test_a_config_and_an_option_take_the_same_words_for_true_and_false():
    words = {True: [True, 1, "true", "On", "YES"], False: [False, 0, "False", "off", "no"]}
    for meaning, spellings in words.items():
        for word in spellings:
            assert ConfigView({"x": word}).flag("x") is parse_options({"cap": word}).cap is meaning
    with pytest.raises(AdvisorError, match="`x` must be true or false, but is `2`"):
        ConfigView({"x": 2}).flag("x")
