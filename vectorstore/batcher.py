"""Lets calls from many threads share one pass through a model."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher(Generic[Item, Result]):
    """Items that arrive while one batch runs make up the next. A lone item waits for nobody."""

    def __init__(self, work: Callable[[list[Item]], Iterable[Result]], size: int) -> None:
        self._work = work
        self._size = size
        self._waiting: SimpleQueue[tuple[Item, Future[Result]]] = SimpleQueue()
        threading.Thread(target=self._serve, name="batcher", daemon=True).start()

    def submit(self, item: Item) -> Future[Result]:
        future: Future[Result] = Future()
        self._waiting.put((item, future))
        return future

    def _serve(self) -> None:
        while True:
            batch = [self._waiting.get()]
            while len(batch) < self._size and not self._waiting.empty():
                batch.append(self._waiting.get())
            self._run(batch)

    def _run(self, batch: list[tuple[Item, Future[Result]]]) -> None:
        try:
            done = list(zip(batch, self._work([item for item, _future in batch]), strict=True))
        except BaseException as error:  # A panic in the tokenizer is no Exception.
            for _item, future in batch:
                future.set_exception(error)
        else:
            for (_item, future), result in done:
                future.set_result(result)
