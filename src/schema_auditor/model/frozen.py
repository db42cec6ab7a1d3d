"""`@frozen` is `@dataclass(frozen=True)` at half the cost, which each command pays for fifty classes."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class", bound=type)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: _Class) -> _Class:
    """`dataclass` would compile source text for each of these methods, and work out a missing docstring."""
    kind.__doc__ = kind.__doc__ or kind.__name__
    dataclass(frozen=True, eq=False, repr=False)(kind)
    values = attrgetter(*(one.name for one in fields(kind)))

    def equals(self: Any, other: Any) -> Any:
        return values(self) == values(other) if type(self) is type(other) else NotImplemented

    def shown(self: Any) -> str:
        members = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
        return f"{type(self).__qualname__}({', '.join(members)})"

    for name, method in {
        "__eq__": equals,
        "__hash__": lambda self: hash(values(self)),
        "__repr__": shown,
    }.items():
        setattr(kind, name, method)
    return kind
