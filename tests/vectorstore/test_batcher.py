import threading

import pytest

from vectorstore.embedder import Batcher

PATIENCE = 60


def test_items_that_wait_share_batches_of_a_bounded_size_and_get_their_own_results():
    batches, started, go_on = [], threading.Event(), threading.Event()

    def double(items):
        batches.append(items)
        started.set()
        assert go_on.wait(PATIENCE)
        return [2 * item for item in items]

    batcher = Batcher(double, size=4)
    futures = [batcher.submit(0)]
    assert started.wait(PATIENCE)
    futures += [batcher.submit(n) for n in range(1, 7)]
    go_on.set()
    assert [future.result(PATIENCE) for future in futures] == [0, 2, 4, 6, 8, 10, 12]
    assert batches == [[0], [1, 2, 3, 4], [5, 6]]


def test_a_failure_reaches_its_caller_and_the_next_batch_still_runs():
    batcher = Batcher(lambda items: [1 / item for item in items], size=4)
    with pytest.raises(ZeroDivisionError):
        batcher.submit(0).result(PATIENCE)
    assert batcher.submit(2).result(PATIENCE) == 0.5


def test_a_missing_result_is_an_error_rather_than_a_wait_without_end():
    with pytest.raises(ValueError, match="shorter"):
        Batcher(lambda items: [], size=4).submit(1).result(PATIENCE)
