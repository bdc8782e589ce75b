import copy
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from services.runtime.lazy import once, once_per_process

THREADS = 4


def holder_of(make):
    class Holder:
        value = once(lambda _self: make())

    return Holder()


def as_attribute(make):
    holder = holder_of(make)
    return lambda: holder.value


either = pytest.mark.parametrize("lazily", [as_attribute, once_per_process])


@either
def test_threads_that_ask_together_get_one_value(lazily):
    all_inside = threading.Barrier(THREADS)

    def make():
        with suppress(threading.BrokenBarrierError):
            all_inside.wait(0.1)
        return object()

    get = lazily(make)
    with ThreadPoolExecutor(THREADS) as pool:
        assert len(set(pool.map(lambda _: get(), range(THREADS)))) == 1


@either
def test_a_failure_is_tried_again(lazily):
    divisors = iter([0, 2, 4])
    get = lazily(lambda: 8 // next(divisors))
    with pytest.raises(ZeroDivisionError):
        get()
    assert (get(), get()) == (4, 4)


def test_an_instance_can_still_be_copied():
    holder = holder_of(list)
    holder.value.append(1)
    assert copy.deepcopy(holder).value == [1]
