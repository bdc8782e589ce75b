"""A fictional month of a bank's payments: mostly ordinary, with a few schemes planted in it."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache
from itertools import pairwise, product

from services.tables import write_csv

SAMPLE_NAME = "payan-sample.csv"
LISTED_NAME = "Dreskomir Vorlanthe"
"""On the fictional sanctions list that ships with Payan."""

_SEED = 6174
_START = datetime(2025, 9, 1)
_ORDINARY_PAYMENTS = 960

_GIVEN = ("Anbu", "Bettina", "Chen", "Divya", "Elias", "Farah", "Gopal", "Hana", "Ivo", "Jia")
_FAMILY = (
    *("Ashgrove", "Brindlewood", "Coralline", "Dunmarsh", "Elderfen", "Foxhollow"),
    *("Greywater", "Hazelmere", "Ironbark", "Juniperhill", "Kingfisher", "Larkspur"),
)
_PLACES = ("Amber Quay", "Banyan Row", "Cedar Gate", "Dove Street", "Egret Bay", "Fern Hill")
_TRADES = ("Grocers", "Dental", "Lettings", "Motors", "Books", "Joinery", "Travel", "Printing")
_HOMES = {"SG": ("MAS", "SGD"), "HK": ("HKMA", "HKD"), "CH": ("FINMA", "CHF")}


@dataclass(frozen=True)
class _Party:
    name: str
    account: str
    country: str = "SG"
    risk: str = "Low"


@dataclass(frozen=True)
class _Payment:
    payer: _Party
    payee: _Party
    amount: float
    day: float
    currency: str = "USD"
    channel: str = "SWIFT"


@cache
def sample_csv() -> bytes:
    """The same file every time, in the wide layout of a core-banking export."""
    chance = random.Random(_SEED)
    payments = [*_ordinary(chance), *(p for planted in _planted().values() for p in planted)]
    payments.sort(key=lambda payment: payment.day)
    rows = [_row(number, payment) for number, payment in enumerate(payments, 1)]
    return write_csv(list(rows[0]), [list(row.values()) for row in rows])


def _ordinary(chance: random.Random) -> Iterator[_Payment]:
    people = [
        _Party(f"{given} {family}", f"AC-{1000 + number}", chance.choice(list(_HOMES)))
        for number, (given, family) in enumerate(product(_GIVEN, _FAMILY))
    ]
    shops = [
        _Party(f"{place} {trade}", f"AC-{2000 + number}", chance.choice(list(_HOMES)))
        for number, (place, trade) in enumerate(product(_PLACES, _TRADES))
    ]
    regulars = {person: chance.sample(shops, 3) for person in people}
    for _ in range(_ORDINARY_PAYMENTS):
        payer = chance.choice(people)
        payee = chance.choice(regulars[payer])
        amount = min(chance.lognormvariate(5.4, 1.0), 4000)
        day = chance.randrange(30) + chance.uniform(8, 20) / 24
        channel = "FAST" if payer.country == payee.country else "SWIFT"
        yield _Payment(payer, payee, amount, day, _HOMES[payer.country][1], channel)


def _planted() -> dict[str, list[_Payment]]:
    """Each scheme has accounts of its own, so that each makes an alert of its own."""
    accounts = (f"AC-{number}" for number in range(3000, 4000))

    def party(name: str, country: str = "SG", risk: str = "Medium") -> _Party:
        return _Party(name, next(accounts), country, risk)

    depositor, till = party("Osric Pellmell"), party("Pellmell Amusements")
    chain = [
        party("Quillon Commodities", "HK", "High"),
        party("Saltmarsh Consulting"),
        party("Tern Island Holdings", "CH"),
        party("Umber Freight", "HK"),
        party("Vesper Fine Art", "CH"),
    ]
    ring = [party("Wrenfield Capital", "CH"), party("Yarrow Ventures"), party("Zinnia Trade", "HK")]
    collector, distributor = party("Nettlebed Imports"), party("Mossgiel Services", "HK")
    senders = [party(f"{given} Thistledown") for given in _GIVEN]
    receivers = [party(f"{given} Rushlight", "HK") for given in _GIVEN]
    exporter, buyer = party("Ospreyline Machinery", risk="High"), party("Copperleaf Tools", "IR")
    return {
        "structuring": [
            _Payment(depositor, till, amount, 3.4 + 0.5 * turn, channel="Cash")
            for turn, amount in enumerate((9400, 9750, 9900, 9600, 9850, 9500))
        ],
        "pass_through": _relay(chain, 184_000, day=8.4),
        "round_trip": _relay([*ring, ring[0]], 96_500, day=13.4),
        "fan_in": [
            _Payment(sender, collector, 6200 + 170 * turn, 17.4 + 0.12 * turn)
            for turn, sender in enumerate(senders)
        ],
        "fan_out": [
            _Payment(distributor, receiver, 7100 + 130 * turn, 21.4 + 0.04 * turn)
            for turn, receiver in enumerate(receivers)
        ],
        "blacklisted_country": [
            _Payment(exporter, buyer, 142_000, 24.5),
            _Payment(exporter, buyer, 87_300, 25.6),
        ],
        "sanctions_match": [
            _Payment(party("Linnet Yacht Charter", "CH"), party(LISTED_NAME, "AE"), 48_200, 27.5)
        ],
    }


def _relay(parties: list[_Party], amount: float, day: float) -> list[_Payment]:
    """Each party keeps 2% and sends on the rest the next day."""
    return [
        _Payment(payer, payee, amount * 0.98**hop, day + 1.05 * hop)
        for hop, (payer, payee) in enumerate(pairwise(parties))
    ]


def _row(number: int, payment: _Payment) -> dict[str, object]:
    payer, payee = payment.payer, payment.payee
    booked = _START + timedelta(days=payment.day)
    wire = payment.channel == "SWIFT"
    enhanced = "TRUE" if payer.risk == "High" else "FALSE"
    return {
        "transaction_id": f"SAMPLE-{number:04}",
        "booking_jurisdiction": payer.country,
        "regulator": _HOMES[payer.country][0],
        "booking_datetime": booked.isoformat(timespec="seconds"),
        "amount": Decimal(f"{payment.amount:.2f}"),
        "currency": payment.currency,
        "channel": payment.channel,
        "product_type": "cash_deposit" if payment.channel == "Cash" else "wire_transfer",
        "originator_name": payer.name,
        "originator_account": payer.account,
        "originator_country": payer.country,
        "beneficiary_name": payee.name,
        "beneficiary_account": payee.account,
        "beneficiary_country": payee.country,
        "swift_mt": "MT103" if wire else None,
        "swift_f50_present": "TRUE" if wire else None,
        "swift_f59_present": "TRUE" if wire else None,
        "travel_rule_complete": "TRUE" if wire else None,
        "customer_id": payer.account.replace("AC", "CUST"),
        "customer_risk_rating": payer.risk,
        "customer_is_pep": "FALSE",
        "kyc_due_date": "2025-06-30" if payer.risk == "High" else "2027-03-31",
        "edd_required": enhanced,
        "edd_performed": "FALSE",
        "sanctions_screening": "none",
    }
