"""Comparing tiers and banks: what a change gains and loses in one catalogue."""

from collections import Counter
from collections.abc import Mapping

import streamlit as st

from agents.benefits.comparison import compare, tier_to_compare
from agents.benefits.request import BenefitsRequest
from agents.catalogue.catalogue import Catalogue
from agents.catalogue.directories import NameMatch, match_card_name
from agents.catalogue.eligibility import Holder
from agents.catalogue.vocabulary import CardType, Tier
from agents.hub import shared_hub
from pages.widgets.caller import current_caller
from pages.widgets.card_pickers import (
    NOT_LISTED,
    bank_picker,
    card_label,
    market_picker,
    product_picker,
)
from pages.widgets.language import language, relabelled, shown, t
from pages.widgets.markup import html
from pages.widgets.search import Search
from pages.widgets.visit_catalogue import catalogue_in_use
from services.errors import InvalidRequestError

_FIRST_TIERS = (Tier.CLASSIC, Tier.SIGNATURE, Tier.INFINITE)
_CITY = "compare_city"


def searched_card(search: Search) -> BenefitsRequest:
    """The finder's card and city, with what the finder worked out as well as what it was told."""
    told = ("issuer", "card_type", "card_name", "market", "location")
    fields = {field: search.request.get(field) for field in told}
    if card := search.answer.card:
        fields |= {"issuer": card.issuer, "card_type": card.card_type, "market": card.market}
        fields["card_name"] = search.cards[card.id].product
    today = shared_hub().finder.today()
    return _request(fields | {"card_tier": search.answer.card_tier, "as_of": today})


def start_from(card: BenefitsRequest, *, demo: bool) -> None:
    """Hold a card against another tier of its bank and type. Call before the lists are drawn."""
    catalogue = catalogue_in_use(demo=demo)
    tier = card.card_tier or _FIRST_TIERS[0]
    holder = card.holder(tier).as_spelt_in(catalogue)
    other = tier_to_compare(holder, catalogue)
    third = next(each for each in reversed(_FIRST_TIERS) if each not in (tier, other))
    issuer = _listed(holder.issuer, catalogue.issuers(holder.market))
    names = catalogue.card_names(issuer, tier, holder.card_type) if issuer else []
    state = st.session_state
    state.update(compare_market=holder.market, compare_demo=demo, compare_third=False)
    state[_CITY] = _listed(holder.city, _cities(catalogue))
    for place, each in enumerate((tier, other, third)):
        state[f"compare_card_tier_{place}"] = each
        state[f"compare_card_type_{place}"] = holder.card_type
        state[f"compare_issuer_{place}"] = issuer
        state[f"compare_card_name_{place}"] = None
    state["compare_card_name_0"] = _listed(_product(holder, names, catalogue), names)


def show(*, offer_demo: bool) -> None:
    hub = shared_hub()
    with st.container(horizontal=True):
        third = st.toggle(t("Add a third card"), key="compare_third", persist_state="session")
        demo = offer_demo and st.toggle(
            t("Use the fictional demo offers"), key="compare_demo", persist_state="session"
        )
    catalogue = catalogue_in_use(demo=demo)
    where, city = st.columns(2)
    with where:
        market = market_picker(catalogue, key="compare_market")
    with city:
        shared = {"market": market, "location": _city(catalogue), "as_of": hub.finder.today()}

    cards = []
    for place, column in enumerate(st.columns(3 if third else 2, border=True)):
        with column:
            cards.append(_card(place, catalogue, market))
    current_caller().count_public()
    requests = [_request(card | shared) for card in cards]
    comparison = compare(requests, catalogue, language(), hub.finder.disclaimers)
    titles = Counter(benefit.title for benefit in comparison.benefits)
    html("comparison", comparison=comparison, titles=titles, cards=list(map(card_label, cards)))
    html("disclaimers", disclaimers=comparison.disclaimers)


def _request(fields: Mapping[str, object]) -> BenefitsRequest:
    try:
        return BenefitsRequest.model_validate(fields)
    except ValueError:
        # A catalogue may hold a longer name than a request can.
        raise InvalidRequestError from None


def _listed(name: str | None, options: list[str]) -> str | None:
    return name if name is None or name in options else NOT_LISTED


def _product(holder: Holder, names: list[str], catalogue: Catalogue) -> str | None:
    """The card's name as the list spells it."""
    if not (holder.card_name and holder.issuer and names):
        return None
    typed, bank = holder.card_name, catalogue.issuer_names.spellings(holder.issuer)
    return next((n for n in names if match_card_name(typed, n, bank) is NameMatch.SAME), typed)


def _cities(catalogue: Catalogue) -> list[str]:
    return sorted({city for cities, _worldwide in catalogue.reach.distinct for city in cities})


def _city(catalogue: Catalogue) -> str | None:
    if not (cities := _cities(catalogue)):
        return None
    return st.selectbox(
        t("Your city"),
        [*cities, NOT_LISTED],
        index=None,
        format_func=lambda name: t("Another city") if name == NOT_LISTED else name,
        placeholder=t("Choose your city"),
        key=relabelled(_CITY),
        persist_state="session",
    )


def _card(place: int, catalogue: Catalogue, market: str) -> dict[str, object]:
    heading = t("Compare with") if place else t("Your card")
    st.markdown(f"**{heading}**")
    tier_key, type_key = f"compare_card_tier_{place}", f"compare_card_type_{place}"
    st.session_state.setdefault(tier_key, _FIRST_TIERS[place])
    tier = st.selectbox(t("Tier"), list(Tier), key=tier_key, persist_state="session")
    card_type = issuer = None
    if any(catalogue.card_type.distinct):
        st.session_state.setdefault(type_key, CardType.CREDIT)
        card_type = st.selectbox(
            t("Debit or credit?"),
            list(CardType),
            index=None,
            format_func=lambda option: shown(option.label),
            placeholder=t("Not sure"),
            key=relabelled(type_key),
            persist_state="session",
        )
    if catalogue.issuers(market):
        issuer = bank_picker(catalogue, market, key=f"compare_issuer_{place}")
    name = product_picker(catalogue, issuer, tier, card_type, key=f"compare_card_name_{place}")
    # With no bank chosen, only the tier is compared, not every bank's offers at once.
    issuer = issuer or NOT_LISTED
    return {"card_tier": tier, "card_type": card_type, "issuer": issuer, "card_name": name}
