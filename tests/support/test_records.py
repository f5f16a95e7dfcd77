"""A Record must act as the frozen dataclass that it stands for, so a real one is the oracle."""

import copy
import dataclasses
import functools
import pickle
from dataclasses import field

import pytest

from simadvisor.support.records import Record, changed


class Part(Record):
    name: str
    size: float = 1.0
    tags: tuple = field(default_factory=tuple)
    remark: str = field(default="", compare=False, repr=False)

    @functools.cached_property
    def area(self):
        return self.size**2


class Wheel(Part):
    size: float = 2.0
    spokes: int = 8


class Unique(Record, eq=False):
    parts: list = field(default_factory=list)


@dataclasses.dataclass(frozen=True)
class Oracle:
    name: str
    size: float = 1.0
    tags: tuple = field(default_factory=tuple)
    remark: str = field(default="", compare=False, repr=False)


@pytest.mark.parametrize(
    ("args", "named"),
    [(("a",), {}), (("a", 2.0, ("x",), "r"), {}), ((), {"remark": "r", "name": "a"}), (("a",), {"tags": ("x",)})],
)
def test_it_is_made_shown_and_hashed_as_a_dataclass_is(args, named):
    ours, theirs = Part(*args, **named), Oracle(*args, **named)
    assert list(vars(ours).items()) == list(vars(theirs).items())
    assert repr(ours) == repr(theirs).replace("Oracle", "Part")
    assert hash(ours) == hash(theirs)
    assert dataclasses.asdict(dataclasses.replace(ours, size=3)) == dataclasses.asdict(changed(theirs, size=3))


@pytest.mark.parametrize("kind", [Part, Oracle])
@pytest.mark.parametrize(
    ("args", "named"), [((), {}), (("a", 1, (), "", "more"), {}), (("a",), {"name": "b"}), (("a",), {"sise": 1})]
)
def test_wrong_arguments_are_refused(kind, args, named):
    with pytest.raises(TypeError):
        kind(*args, **named)


def test_it_cannot_be_changed():
    part = Part("a")
    for attempt in (lambda: setattr(part, "size", 2), lambda: setattr(part, "new", 2), lambda: delattr(part, "size")):
        with pytest.raises(dataclasses.FrozenInstanceError):
            attempt()


def test_only_the_class_and_the_compared_fields_make_two_equal():
    part = Part("a", 3.0)
    assert part.area == 9
    assert part == Part("a", 3.0, remark="other") == pickle.loads(pickle.dumps(part)) == copy.deepcopy(part)
    assert part not in (Part("b", 3.0), Wheel("a", 3.0), Oracle("a", 3.0))


def test_a_subclass_adds_fields_and_changes_defaults():
    assert dataclasses.astuple(Wheel("a")) == ("a", 2.0, (), "", 8)
    assert Part("a").size == 1.0


def test_without_eq_it_equals_only_itself_and_shares_no_default():
    first, second = Unique(), Unique()
    assert len({first, second, first}) == 2
    assert first.parts is not second.parts
