"""Values made on first use, once, however many threads ask. A failure is tried again next time."""

import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, cached_property, wraps  # noqa: TID251
from typing import Any, ParamSpec, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")


class once(cached_property[Value]):
    """An attribute. `cached_property` locks the whole class in Python 3.11, and nothing after."""

    def __get__(self, instance: Any, owner: type[Any] | None = None) -> Value:  # type: ignore[override]
        if instance is None:
            return self  # type: ignore[return-value]
        attributes, lock = vars(instance), f"_{self.attrname}_lock"
        with attributes.setdefault(lock, threading.RLock()):
            if self.attrname not in attributes:
                attributes[self.attrname] = self.func(instance)
            # An instance that held a lock could not be copied or pickled.
            attributes.pop(lock, None)
        value: Value = attributes[self.attrname]
        return value


def once_per_process(make: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """A function's result, for what must not exist twice. `cache` alone lets two threads race."""
    remembered: Callable[..., Value] = cache(make)
    lock = threading.RLock()

    @wraps(make)
    def get(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        with lock:
            return remembered(*args, **kwargs)

    return get


class OnDemand(Mapping[Key, Value]):
    """Each key's value is made when it is first looked up. Two threads may both make it."""

    def __init__(self, keys: Collection[Key], make: Callable[[Key], Value]) -> None:
        self._keys = keys
        self._make = make
        self._made: dict[Key, Value] = {}

    def __getitem__(self, key: Key) -> Value:
        if key not in self._made and key in self._keys:
            self._made[key] = self._make(key)
        return self._made[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
