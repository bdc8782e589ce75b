"""Posts a notice to a Slack-compatible incoming webhook."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx
from pydantic import SecretStr

from agents.sentinel.notify.channel import TIMEOUT_SECONDS, DeliveryError, Notice
from services.language import Text
from services.settings import LOOPBACK_NAMES


class Webhook:
    name = "webhook"

    def __init__(self, url: SecretStr) -> None:
        self._url = url

    def send(self, alert: Mapping[str, Any]) -> None:
        notice = Notice.of(alert)
        try:
            status = self._post(f"{notice.subject}\n{notice.body}")
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, ValueError):
            raise DeliveryError(Text("PAYAN_ALERT_WEBHOOK is not an http(s) URL.")) from None
        except httpx.TimeoutException:
            raise DeliveryError(Text("The webhook did not answer in time.")) from None
        except httpx.HTTPError:
            raise DeliveryError(Text("The webhook could not be reached.")) from None
        if not httpx.codes.is_success(status):
            raise DeliveryError(Text(f"The webhook answered with status {status}."))

    def _post(self, text: str) -> int:
        url = httpx.URL(self._url.get_secret_value().strip())
        with (
            _unlogged(url),
            # Streamed, so that the reply's body is never waited for.
            httpx.stream(
                "POST",
                url,
                json={"text": text},
                timeout=TIMEOUT_SECONDS,
                trust_env=url.host not in LOOPBACK_NAMES,
            ) as response,
        ):
            return response.status_code


@contextmanager
def _unlogged(url: httpx.URL) -> Iterator[None]:
    """httpx logs the URL of each request, and a webhook's URL is its password."""

    def harmless(record: logging.LogRecord) -> bool:
        return url.raw_path.decode() not in record.getMessage()

    logger = logging.getLogger("httpx")
    logger.addFilter(harmless)
    try:
        yield
    finally:
        logger.removeFilter(harmless)
