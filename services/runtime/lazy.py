"""A lazy attribute that threads can share."""

import threading
from functools import cached_property
from typing import Any, TypeVar

Value = TypeVar("Value")


class once(cached_property[Value]):
    """`cached_property`, but two threads asking at once get one value, made once."""

    def __get__(self, instance: Any, owner: type[Any] | None = None) -> Value:  # type: ignore[override]
        if instance is None:
            return self  # type: ignore[return-value]
        with vars(instance).setdefault(f"_{self.attrname}_lock", threading.RLock()):
            if self.attrname not in vars(instance):
                vars(instance)[self.attrname] = self.func(instance)
        value: Value = vars(instance)[self.attrname]
        return value
