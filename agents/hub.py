"""Holds the process's one instance of each area, and warms them in the background."""

from functools import partial
from typing import TYPE_CHECKING

from agents.access.gate import Gate
from agents.benefits.finder import Finder
from agents.document_qa.reader import DocumentReader
from agents.wallet.planner import WalletPlanner
from agents.warming import Warming
from services.clock import utc_now
from services.errors import DamagedFileError, PayanError
from services.runtime.files import check_writable
from services.runtime.health_checks import Check, Probes
from services.runtime.lazy import once, once_per_process
from services.runtime.memory import loading_for_good
from services.runtime.rate_limit import RateLimiter
from services.runtime.threads import in_background
from services.settings import Settings, load_settings
from vectorstore.embedder import shared_embedder
from vectorstore.models.files import current_download
from vectorstore.models.torch_model import has_torch

if TYPE_CHECKING:
    from agents.assistant.assistant import Assistant
    from agents.sentinel.sentinel import Sentinel
    from services.database import Database


class Hub:
    """Areas that are slow to import are made on first use, after the first page has painted."""

    def __init__(self, settings: Settings, finder: Finder | None = None) -> None:
        self.settings = settings
        self.finder = finder or Finder(settings)
        self.wallet = WalletPlanner(settings, lambda: self.finder.today())
        self.guides = DocumentReader(settings)
        self.gate = Gate(settings, lambda: self.database, lambda: self.assistant.bank)
        self.warming = Warming(
            {
                "benefits": self._warm_finder,
                "wallet": self._warm_wallet,
                "sentinel": self._warm_sentinel,
                "assistant": lambda: self.assistant.warm(),
                "guides": lambda: self.guides.warm(),
            },
            # These two fetch the models, and need neither the database nor a folder to write in.
            essential=("benefits", "guides") if has_torch() else ("benefits",),
        )
        self.ready = self.warming.ready
        self._probes = Probes(self._checks())

    @once
    def database(self) -> "Database":
        from services.database import Database

        return Database(self.settings)

    @once
    def assistant(self) -> "Assistant":
        from agents.assistant.assistant import Assistant

        return Assistant(self.settings, self.database, self.finder, utc_now)

    @once
    def sentinel(self) -> "Sentinel":
        from agents.sentinel.sentinel import Sentinel

        return Sentinel(self.settings, self.database, utc_now)

    @property
    def failure(self) -> PayanError | None:
        """Why the models and indexes are not ready, if they have been tried and failed."""
        return None if current_download() else self.warming.essential_failure

    def start(self) -> None:
        self.warming.start()

    def stop(self) -> None:
        self.warming.stop()
        if "sentinel" in vars(self):
            self.sentinel.outbox.stop()

    def warm(self) -> None:
        """Try each area once, noting rather than raising a failure."""
        self.warming.try_each()

    def degraded(self) -> list[str]:
        """The stores that do not answer and the areas that are not warm. Never waits long."""
        # Until then, importing the database's libraries would only slow the start.
        stores = self._probes.failing() if self.warming.finished else []
        return [*stores, *self.warming.failures]

    def damage(self) -> dict[str, DamagedFileError]:
        """By the store whose file is damaged, as of the latest `degraded`."""
        return self._probes.damage()

    def _warm_finder(self) -> None:
        """The model is fetched under none of the finder's locks, so that no request hangs."""
        embedder = shared_embedder(self.settings.embedding_model)

        def prepare_model() -> None:
            embedder.fetch()
            embedder.load_if_at_hand()

        model = in_background(prepare_model)
        with loading_for_good():
            self.finder.load()
        model.result()
        self.finder.warm()

    def _warm_wallet(self) -> None:
        """One request of each kind builds its graph, and the word lists that it reads."""
        request = {"cards": [next(iter(self.wallet.cards()))]}
        self.wallet.best(request | {"purchase": "500 on groceries"})
        self.wallet.year(request)

    def _warm_sentinel(self) -> None:
        """It takes 40 MB, so it waits for its first use unless it has alerts or files to see to."""
        given = self.settings
        sends_alerts = given.alert_webhook or given.smtp_url or given.alert_email
        if sends_alerts or given.sanctions or given.aml_rules:
            self.sentinel.warm()

    def _checks(self) -> dict[str, Check]:
        checks: dict[str, Check] = {
            "database": lambda: self.database.check(),
            "conversations": self._check_conversations,
            "data_folder": lambda: check_writable(self.settings.home),
        }
        if url := self.settings.redis_url:
            checks["redis"] = partial(_ask_redis, RateLimiter("100/second", url, purpose="health"))
        return checks

    def _check_conversations(self) -> None:
        if "assistant" in vars(self):
            self.assistant.check_conversations()


def _ask_redis(limiter: RateLimiter) -> None:
    """Counts as a request would: a Redis that is full or read-only still answers a ping."""
    limiter.check("")
    if limiter.degraded:
        raise ConnectionError


@once_per_process
def shared_hub() -> Hub:
    """The hub that the server's pages and routes share."""
    return Hub(load_settings())
