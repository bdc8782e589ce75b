"""Takes out the words that only describe a purchase, and would be read as something else.

A gas stove is no gas bill, Dubai chocolate is not bought abroad, and Domino's on Swiggy is one
payment, to Swiggy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from agents.catalogue.earning import lineage
from agents.catalogue.needs.mentions import Mention, Said
from agents.catalogue.needs.purchases import GOODS, is_tied, sells
from agents.catalogue.needs.vocabulary import Kind
from agents.catalogue.spending import ABROAD, ONLINE, categories, merchants
from services.language import Text, _

_TAX = r"(?:the )?(?:all )?(?:sales )?(?:tax(?:es)?|gst|vat|टैक्स|जीएसटी|வரி|ஜிஎஸ்டி)"
_WITH_TAX = regex.compile(
    rf"\b(?:incl\w*\.?(?: of)?|inc\.?|with|after|before|excl\w*\.?) {_TAX}\b"
    rf"|(?<=\d\w? ?)(?:\+|plus) ?{_TAX}\b"
    rf"|\b{_TAX} (?:included|inclusive|ke saath|sahit|के साथ|सहित|समेत|உட்பட|சேர்த்து)(?!\w)",
    regex.IGNORECASE,
)
_BELONGINGS = ("baggage", "phone_cover")
"""Topics whose words name goods here: a bag, a phone cover."""
_MARKETPLACES = (ONLINE, "food_delivery", "online_groceries", "travel")
_DONE_AWAY = ("travel", "dining", "shopping", "transit")
_LINKING = ("ka", "ki", "ke", "का", "की", "के")


@dataclass(frozen=True)
class Plain:
    text: str
    unread: Sequence[str]
    """The describing words of things that we do not know: the "gas" of a gas stove."""
    warnings: Sequence[Text]


def without_descriptions(text: str, market: str) -> Plain:
    text = _WITH_TAX.sub(" ", text)
    said = Said(text, market)
    places, describing = list(_places_in_names(said, market)), list(_describing(said))
    instead = dict.fromkeys([*places, *describing, *_destinations(said)], "") | dict(_brands(said))
    instead |= {each: "shopping" for each in said.mentions if _is_belonging(said, each)}
    unread = [
        said.words[each.first].typed for each in describing if _after(said, each) in said.unread
    ]
    warnings = [
        _(
            "We did not take “{words}” to mean another country. "
            "If you pay in a foreign currency, add “abroad”.",
            words=text[said.words[each.first].start : said.words[each.last].end],
        )
        for each in places[:1]
    ]
    replaced = {at: "" for each in instead for at in each.at}
    replaced |= {each.first: word for each, word in instead.items()}
    for at in sorted(replaced, reverse=True):
        text = text[: said.words[at].start] + replaced[at] + text[said.words[at].end :]
    return Plain(text, unread, warnings)


def _is_belonging(said: Said, mention: Mention) -> bool:
    insured = any(said.words[at].typed == "insurance" for at in mention.at)
    return mention.kind is Kind.TOPIC and mention.id in _BELONGINGS and not insured


def _describing(said: Said) -> Iterator[Mention]:
    """Words such as "gas" and "school", where they stand beside the name of a thing."""
    shop = any(lineage(merchants()[each.id].category)[-1] in GOODS for each in _merchants(said))
    cues = ("describing", "describing_goods") if shop else ("describing",)
    doubtful = [
        each
        for each in said.mentions
        if each.kind is Kind.CATEGORY
        and all(any(said.has(cue, [at]) for cue in cues) for at in each.at)
        # "School term fees" and "gas agency bill" are what they seem.
        and not said.has("shared", _same_part(said, each))
    ]
    for word in doubtful:
        kind = lineage(word.id)[-1]
        things = set(said.unread).union(
            *(each.at for each in said.mentions if _is_belonging(said, each)),
            *(each.at for each in said.mentions if _kind(each) in GOODS - {kind, ONLINE}),
            *(each.at for each in doubtful if shop and _kind(each) != kind),
        )
        if _after(said, word) in things or (shop and _before(said, word) in things):
            yield word


def _destinations(said: Said) -> Iterator[Mention]:
    """Nothing is paid to DMart in "Uber to DMart"."""
    sold = [lineage(merchants()[each.id].category)[-1] for each in _merchants(said)]
    if "transit" in (*sold, *map(_kind, said.mentions)):
        for each, kind in zip(_merchants(said), sold, strict=True):
            if kind != "transit" and _follows_to(said, each):
                yield each


def _places_in_names(said: Said, market: str) -> Iterator[Mention]:
    """Foreign places, and the word "international", that do not say where the payment is made."""
    places = [each for each in said.mentions if each.kind in (Kind.PLACE, Kind.DESTINATION)]
    said_abroad = [each for each in said.mentions if each.id == ABROAD]
    for each in said_abroad:
        international = said.words[each.first].typed == "international"
        if international and _kind_after(said, each) in ("education", "groceries"):
            yield each
    for each in places if not said_abroad else ():
        at_home = any(other.id == market and other.first == each.last + 1 for other in places)
        if each.id != market and (at_home or not _says_where(said, each)):
            yield each


def _says_where(said: Said, place: Mention) -> bool:
    """As in "in Dubai", "Dubai mein", "Dubai hotel" and "Amazon UK"."""
    if _follows_to(said, place) or is_tied(said, place) or _kind_after(said, place) in _DONE_AWAY:
        return True
    if said.has("trip", _same_part(said, place)):
        return True
    shops = _merchants(said)
    elsewhere = any(is_tied(said, shop) and shop.last + 1 != place.first for shop in shops)
    return not elsewhere and _after(said, place) not in said.unread


def _brands(said: Said) -> Iterator[tuple[Mention, str]]:
    """Each make that another merchant sells, with a word for what it is."""
    named = _merchants(said)

    def standing(each: Mention) -> tuple[bool, bool]:
        return merchants()[each.id].category in _MARKETPLACES, is_tied(said, each)

    for brand in named:
        made = merchants()[brand.id].category
        if any(
            said.part[shop.first] == said.part[brand.first]
            and standing(shop) > standing(brand)
            and shop.id != brand.id
            and sells(merchants()[shop.id], made)
            for shop in named
        ):
            yield brand, categories()[made].terms[0]


def _merchants(said: Said) -> list[Mention]:
    named = (each for each in said.mentions if each.kind is Kind.MERCHANT)
    return [each for each in named if not merchants()[each.id].portal]


def _kind(mention: Mention) -> str | None:
    """The widest category, if it is one."""
    return lineage(mention.id)[-1] if mention.kind is Kind.CATEGORY else None


def _kind_after(said: Said, mention: Mention) -> str | None:
    after = _after(said, mention)
    return next((_kind(each) for each in said.mentions if each.first == after), None)


def _follows_to(said: Said, mention: Mention) -> bool:
    return mention.first > 0 and said.words[mention.first - 1].typed == "to"


def _same_part(said: Said, mention: Mention) -> list[int]:
    return [at for at, part in enumerate(said.part) if part == said.part[mention.first]]


def _after(said: Said, mention: Mention) -> int | None:
    """The position of the next word, past a Hindi "का", unless a pause comes first."""
    later = [at for at in _same_part(said, mention) if at > mention.last]
    return next((at for at in later if said.words[at].typed not in _LINKING), None)


def _before(said: Said, mention: Mention) -> int | None:
    return mention.first - 1 if mention.first - 1 in _same_part(said, mention) else None
