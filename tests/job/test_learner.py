from hypothesis import given
from hypothesis import strategies as st

from simadvisor.job.learner import Learner

INFERRED = Learner(step=4096, horizon=8, minibatch_size=32768, minibatch_keys=("ppo.minibatch_size",))


@given(st.integers(1, 100_000))
def test_an_unknown_learner_gets_the_most_factors_of_two_that_three_percent_buy(fitting):
    near = [count for count in range(fitting * 96 // 100, fitting + 1) if count >= 0.97 * fitting]
    assert Learner().cap(fitting) == max(near, key=lambda count: count & -count)


def test_a_known_or_stated_rule_loses_no_more_than_it_must():
    assert Learner("rsl_rl").cap(64_527) == Learner().with_multiple(1).cap(64_527) == 64_527
    assert (Learner().with_multiple(100).cap(64_527), INFERRED.cap(143_400)) == (64_500, 143_360)


def test_the_users_multiple_adds_to_a_rule_and_only_one_lifts_an_inferred_one():
    assert (INFERRED.with_multiple(3).step, INFERRED.with_multiple(1).step) == (12_288, 1)
    assert Learner("rl_games", 512).with_multiple(1).step == 512


def test_no_minibatch_is_suggested_where_none_would_help():
    assert INFERRED.minibatch_overrides(1024) == ["ppo.minibatch_size=8192"]
    assert INFERRED.with_multiple(3).minibatch_overrides(1024) == []


def test_a_described_learner_keeps_the_configs_rule_and_its_other_sizes():
    merged = INFERRED.with_described(Learner(observations=96).with_multiple(3))
    assert (merged.step, merged.observations, merged.horizon) == (12_288, 96, 8)
    assert INFERRED.with_described(Learner()) == INFERRED
