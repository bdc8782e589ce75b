"""What is left of each card's counted perks."""

from agents.wallet.answer import WalletAnswer


class UsageAnswer(WalletAnswer):
    pass
