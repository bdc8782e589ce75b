"""What a request rules out: "except FD", "no annual fee", "for 2 years", "a loan of 5 lakh"."""

from decimal import Decimal

from pydantic import BaseModel, ConfigDict

from agents.advisor.product import CURRENCIES, Category, Market, Product, ProductType
from agents.advisor.profile import MONTHS_A_YEAR
from services.amounts.money import format_money
from services.language import Text, _


class Limits(BaseModel):
    model_config = ConfigDict(frozen=True)

    types: tuple[ProductType, ...] = ()
    categories: tuple[Category, ...] = ()
    ids: tuple[str, ...] = ()
    no_premium: bool = False
    no_islamic: bool = False
    no_fee: bool = False
    no_risk: bool = False
    saves_tax: bool = False
    lump_sum: bool = False
    months: int | None = None
    loan: Decimal | None = None
    instalment: Decimal | None = None

    def __bool__(self) -> bool:
        return bool(self.model_dump(exclude_defaults=True))

    @property
    def excludes(self) -> bool:
        """Whether it rules products out by name or by kind."""
        return bool(self.types or self.categories or self.ids)

    def and_also(self, newer: "Limits") -> "Limits":
        merged = {
            name: tuple(dict.fromkeys(getattr(self, name) + value))
            if isinstance(value, tuple)
            else value
            for name, value in newer.model_dump(exclude_defaults=True).items()
        }
        if newer.instalment or newer.lump_sum:
            merged |= {"instalment": newer.instalment, "lump_sum": newer.lump_sum}
        return self.model_copy(update=merged)

    def allow(self, product: Product) -> bool:
        """A bound that the source does not state rules nothing out, but a fee must be nil."""
        return not (
            product.type in self.types
            or product.category in self.categories
            or product.id in self.ids
            or (self.no_premium and product.premium)
            or (self.no_islamic and product.shariah_compliant)
            or (self.no_fee and product.annual_fee != 0)
            or _outside(self.months, product.min_months, product.max_months)
            or (product.kind == "loan" and _outside(self.loan, *_amounts(product)))
            or (self.no_risk and product.is_market_linked)
            or (self.saves_tax and not (product.tax_deduction or product.type == "tax_saving_fund"))
            or (self.lump_sum and product.amount_per == "month")
            or bool(self.instalment and not _takes_monthly(product, self.instalment))
        )

    def read_back(self, products: list[Product], market: Market) -> list[Text]:
        """Said with every answer, since the limits outlast the message that set them."""
        out = [kind.label for kind in self.types] + [_CATEGORIES[each] for each in self.categories]
        out += [p.title for p in products if p.id in self.ids and p.type not in self.types]
        out += [_("premium products")] * self.no_premium
        out += [_("Shariah-compliant products")] * self.no_islamic
        out += [_("products whose value follows the market")] * self.no_risk
        kept = [_("no yearly fee")] * self.no_fee
        kept += [_("a tax deduction (ask me about the tax for its conditions)")] * self.saves_tax
        kept += [_("paying in one sum")] * self.lump_sum
        if self.months:
            kept.append(_("a term of {months} months", months=self.months))
        if self.loan:
            kept.append(_("a loan of {amount}", amount=format_money(self.loan, CURRENCIES[market])))
        if self.instalment:
            amount = format_money(self.instalment, CURRENCIES[market])
            kept.append(_("{amount} each month", amount=amount))
        said = [_("As you asked, I left out: {names}.", names=out)] if out else []
        return said + ([_("I kept to products that allow: {terms}.", terms=kept)] if kept else [])


_CATEGORIES = {
    "deposit": _("deposits"),
    "credit": _("cards and loans"),
    "investment": _("investments"),
}


def _amounts(product: Product) -> tuple[Decimal | None, Decimal | None]:
    return product.min_amount, product.max_amount


def _takes_monthly(product: Product, instalment: Decimal) -> bool:
    if product.amount_per is None:
        return product.type == "tax_saving_fund"
    paid = instalment * (MONTHS_A_YEAR if product.amount_per == "year" else 1)
    return not _outside(paid, *_amounts(product))


def _outside(
    wanted: Decimal | int | None, low: Decimal | int | None, high: Decimal | int | None
) -> bool:
    return wanted is not None and not (low or 0) <= wanted <= (high or wanted)
