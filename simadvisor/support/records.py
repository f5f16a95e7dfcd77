"""Frozen dataclasses that are quick to define.

`@dataclass(frozen=True)` compiles six methods for each class, which takes most of a millisecond. A job imports about 80
such classes before it can be advised, so ours share one set of methods.
"""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any, Callable, ClassVar, NoReturn, TypeVar

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**_: object) -> Callable[[type], type]:
        return lambda cls: cls


R = TypeVar("R", bound="Record")


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
class Record:
    """Each subclass is a frozen dataclass, with no `__post_init__`. With `eq=False`, one equals only itself."""

    _defaults: ClassVar[dict[str, Any]]  # For every field, in order. It is MISSING where there is none.
    _to_fill: ClassVar[tuple[dataclasses.Field[Any], ...]]  # The fields with no plain default.
    _compared: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls, eq: bool = True) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # Else `dataclass` makes one, slowly.
        fields = dataclasses.fields(dataclasses.dataclass(init=False, repr=False, eq=False)(cls))  # type: ignore[arg-type]
        cls._defaults = {one.name: one.default for one in fields}
        cls._to_fill = tuple(one for one in fields if one.default is dataclasses.MISSING)
        cls._compared = tuple(one.name for one in fields if one.compare)
        if not eq:
            cls.__eq__, cls.__hash__ = object.__eq__, object.__hash__  # type: ignore[method-assign]

    def __init__(self, /, *in_order: Any, **named: Any) -> None:
        given = dict(zip(self._defaults, in_order), **named)
        values = {**self._defaults, **given}
        if len(given) != len(in_order) + len(named) or len(values) != len(self._defaults):
            raise TypeError(f"{type(self).__name__} takes only {', '.join(self._defaults)}, and each once")
        for field in self._to_fill:
            if field.name not in given:
                if field.default_factory is dataclasses.MISSING:
                    raise TypeError(f"{type(self).__name__} needs {field.name}")
                values[field.name] = field.default_factory()
        object.__setattr__(self, "__dict__", values)

    def __repr__(self) -> str:
        """Cache keys are made of this."""
        shown = (one.name for one in dataclasses.fields(self) if one.repr)  # type: ignore[arg-type]
        return f"{type(self).__qualname__}({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def __eq__(self, other: Any) -> bool:
        return self._key() == other._key() if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Any, ...]:
        return tuple(map(vars(self).__getitem__, self._compared))

    if not TYPE_CHECKING:  # A type checker would take these to mean that any attribute may be set.

        def __setattr__(self, name: str, value: object = None) -> NoReturn:
            raise dataclasses.FrozenInstanceError(f"cannot change the field {name!r}")

        __delattr__ = __setattr__


def changed(record: R, **fields: object) -> R:
    """As `dataclasses.replace`, but quicker, for loops over tens of thousands of records. It checks no names."""
    twin = object.__new__(type(record))
    vars(twin).update(vars(record), **fields)
    return twin
