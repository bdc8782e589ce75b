"""The rules file: weights and thresholds, checked against the queries that use them."""

import logging
import re
import tomllib
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from agents.sentinel.detection.findings import Severity
from agents.sentinel.transaction import SCHEMA
from services import bounds
from services.bundled import DATA
from services.errors import PayanError
from services.language import Text
from services.text.decoding import DecodingError, NotTextError, decode

logger = logging.getLogger(__name__)

BUILT_IN = DATA / "sentinel" / "rules.toml"
QUERIES = Path(__file__).parent / "rules"

Share = Annotated[float, Field(gt=0, le=1, strict=True)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False, strict=True)]
Count = Annotated[int, Field(gt=0, strict=True)]

_SETTING = re.compile(r"\$(\w+)(::VARCHAR\[\])?")


class RulesError(PayanError):
    code = "INVALID_RULES"


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Scoring(_Section):
    low: Share
    medium: Share
    high: Share
    citation: Share
    dampener: Share
    weak_cap: Share
    max_low_transactions: Count

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not self.low <= self.medium <= self.high:
            raise ValueError("low, medium and high must rise in that order")
        return self

    def severity(self, score: float, *, critical: bool = False) -> Severity:
        if critical or score > self.high:
            return "high"
        return "medium" if score >= self.medium else "low"


class Grouping(_Section):
    gap_days: Positive
    hub_counterparties: Count
    max_transactions: Count


class Chains(_Section):
    hop_days: Positive
    passed_share: Annotated[float, Field(gt=0, lt=1)]
    busy_payments: Count


class Rule(_Section):
    weight: Share
    classification: Literal[
        "structuring", "sanctions", "velocity", "corridor", "round-tripping", "other"
    ] = "other"
    needs: tuple[str, ...] = ()
    weak: bool = False
    critical: bool = False
    needs_citation: bool = False
    settings: dict[str, Positive | list[str]] = {}

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if unknown := set(self.needs) - set(SCHEMA.names):
            raise ValueError(f"there is no column {min(unknown)}")
        if self.weak and self.critical:
            raise ValueError("a rule cannot be both weak and critical")
        for name, value in self.settings.items():
            if isinstance(value, float):
                if name.endswith(("_share", "_weight")) and value > 1:
                    raise ValueError(f"{name} must be at most 1")
            elif name == "countries" and not all(re.fullmatch("[A-Z]{2}", c) for c in value):
                raise ValueError("countries are written as two capital letters")
        return self


class RuleBook(_Section):
    version: Annotated[str, Field(min_length=1, max_length=40)]
    history_days: Annotated[int, Field(ge=0, le=3660)]
    scoring: Scoring
    grouping: Grouping
    chains: Chains
    rules: Annotated[dict[str, Rule], Field(min_length=1)]

    @property
    def history(self) -> timedelta:
        return timedelta(days=self.history_days)

    @model_validator(mode="after")
    def _matches_queries(self) -> Self:
        known = {path.stem for path in QUERIES.glob("*.sql")}
        for rule_id, rule in self.rules.items():
            if rule_id not in known:
                raise ValueError(f"there is no rule {rule_id}")
            wanted = {name: bool(cast) for name, cast in _SETTING.findall(query(rule_id))}
            given = {name: isinstance(value, list) for name, value in rule.settings.items()}
            if given != wanted:
                names = (f"{n} (a {'list' if many else 'number'})" for n, many in wanted.items())
                raise ValueError(f"{rule_id} takes these settings: {', '.join(names) or 'none'}")
        return self


def query(rule_id: str) -> str:
    return (QUERIES / f"{rule_id}.sql").read_text(encoding="utf-8")


def load_rules(path: Path | None = None) -> RuleBook:
    """The rules in the given file, or the built-in ones."""
    try:
        return RuleBook.model_validate(tomllib.loads(_text(path or BUILT_IN)))
    except (OSError, NotTextError):
        cause = "it cannot be read as UTF-8 text"
    except DecodingError as error:
        cause = str(error).removesuffix(".")
    except RecursionError:
        cause = "its lists or tables are nested too deeply"
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(str(part) for part in fault["loc"][:4])
        cause = f"{where}: {fault['msg'].removeprefix('Value error, ')}".removeprefix(": ")
    except ValueError as error:  # Bad TOML, a number of thousands of digits, or too large a file.
        cause = str(error)
    raise RulesError(Text("The rules file is not valid: {cause}.", {"cause": cause}))


def _text(path: Path) -> str:
    with path.open("rb") as file:
        content = file.read(bounds.RULES_BYTES + 1)
    if len(content) > bounds.RULES_BYTES:
        raise ValueError(f"it is larger than {bounds.RULES_BYTES // bounds.MB} MB")
    text, encoding = decode(content)
    for notice in encoding.notices:
        logger.warning("The rules file: %s", notice)
    return text
