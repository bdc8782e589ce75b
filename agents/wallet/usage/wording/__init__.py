"""The counts in the holder's language."""

from datetime import date

from agents.wallet.usage.answer import CardUsage
from agents.wallet.usage.counting import CardCount
from agents.wallet.usage.wording.allowances import allowance, fee
from agents.wallet.usage.wording.items import CardWriter
from agents.wallet.usage.wording.progress import progress
from services.language import Language


def card_usage(counted: CardCount, today: date, language: Language) -> CardUsage:
    card, held = counted.holding.card, counted.holding.held
    writer = CardWriter(card, today, language)
    schedules = [
        *(count.schedule for count in counted.counts if not count.unlimited),
        *(target.tally.schedule for target in counted.targets),
        *filter(None, [counted.fee_year]),
    ]
    return CardUsage(
        card_id=card.id,
        name=card.name,
        currency=card.currency,
        allowances=[allowance(writer, count) for count in counted.counts],
        progress=progress(writer, held, counted.targets),
        fee=fee(writer, card.fees, counted.fee_due) if card.fees and counted.fee_year else None,
        settings=sorted({setting for each in schedules for setting in each.settings}),
        missing=sorted({setting for each in schedules for setting in each.missing}),
    )
