"""Delivers high alerts to their channels at least once, from messages kept in the database."""

import logging
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa

from agents.sentinel.alerts import rows, tables
from agents.sentinel.alerts.alert import Alert
from agents.sentinel.notify import Channel, DeliveryError
from services.clock import Clock
from services.database import Database, DatabaseUnavailableError
from services.errors import log_unexpected

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(hours=1)
ATTEMPTS = 36
"""A little over a day of trying."""
LEASE = timedelta(minutes=2)
"""How long a message is left to the process that claimed it, in case that process has died."""

_POLL_SECONDS = 5
_outbox = tables.outbox.c


@dataclass(frozen=True)
class _Claim:
    alert: Alert
    org: str
    channel: str
    attempt: int


class Outbox:
    def __init__(self, database: Database, channels: Sequence[Channel], clock: Clock) -> None:
        self.channels = channels
        self._database = database
        self._clock = clock
        self._started = threading.Lock()
        self._woken = threading.Event()
        self._stopped = threading.Event()

    def start(self) -> None:
        """Deliver in the background from now on, beginning with what an earlier process left."""
        if self.channels and self._started.acquire(blocking=False):
            threading.Thread(target=self._keep_delivering, name="outbox", daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopped.set()
        self.wake()

    def deliver_due(self) -> None:
        """A channel is left at its first failure, so that a dead one costs one timeout a pass."""
        for channel in self.channels:
            while not self._stopped.is_set() and (claim := self._claim(channel.name)):
                failure = _send(channel, claim.alert)
                self._settle(claim, failure)
                if failure:
                    break

    def waiting(self) -> int:
        """How many messages are still to be delivered."""
        query = sa.select(sa.func.count(_outbox.due_at))
        with self._database.read() as connection:
            return connection.execute(query).scalar_one()

    def _keep_delivering(self) -> None:
        while not self._stopped.is_set():
            self._woken.clear()
            try:
                with suppress(DatabaseUnavailableError):  # Already logged, and soon tried again.
                    self.deliver_due()
            except Exception as error:
                log_unexpected(logger, "The outbox", error)
            self._woken.wait(_POLL_SECONDS)

    def _claim(self, channel: str) -> _Claim | None:
        now = self._clock()
        due = tables.outbox.select().where(_outbox.channel == channel, _outbox.due_at <= now)
        with self._database.read() as connection:
            message = connection.execute(due.order_by(_outbox.due_at).limit(1)).first()
        while message:
            attempt = message.attempts + 1
            # Counting the attempt is the claim: of two processes, only one finds the old count.
            claiming = _message(message.alert_id, channel, message.attempts).where(
                _outbox.due_at <= now
            )
            with self._database.write() as connection:
                values = {"attempts": attempt, "due_at": now + LEASE}
                if connection.execute(claiming.values(values)).rowcount:
                    alert = rows.load(connection, [message.alert_id], message.org)[message.alert_id]
                    return _Claim(alert, message.org, channel, attempt)
                message = connection.execute(due.order_by(_outbox.due_at).limit(1)).first()
        return None

    def _settle(self, claim: _Claim, failure: str | None) -> None:
        now, due_at = self._clock(), None
        if failure is None:
            event = "delivered"
        elif claim.attempt >= ATTEMPTS:
            event = "delivery_abandoned"
        else:
            event = "delivery_failed"
            due_at = now + min(FIRST_WAIT * 2 ** (claim.attempt - 1), LONGEST_WAIT)
        note = f"By {claim.channel}, attempt {claim.attempt}. {failure or ''}".strip()
        with self._database.write() as connection:
            connection.execute(
                _message(claim.alert.id, claim.channel, claim.attempt).values(due_at=due_at)
            )
            entry = rows.audit_entry(claim.alert.id, claim.org, now, event, note)
            connection.execute(tables.audit_log.insert(), entry)


def _message(alert_id: str, channel: str, attempts: int) -> sa.Update:
    return tables.outbox.update().filter_by(alert_id=alert_id, channel=channel, attempts=attempts)


def _send(channel: Channel, alert: Alert) -> str | None:
    """Why it failed, if it did."""
    try:
        channel.send(alert.model_dump(mode="json"))
    except DeliveryError as error:
        return str(error) or "It was not delivered."
    except Exception as error:
        log_unexpected(logger, "Delivering an alert", error)
        return "The channel failed unexpectedly."
    return None
