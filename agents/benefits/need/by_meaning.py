"""Meets a need from records that are only text."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
import regex

from agents.benefits.need.fit import Fits
from agents.catalogue.catalogue import Catalogue
from agents.catalogue.earning import lineage
from agents.catalogue.spending import OTHER, categories
from agents.catalogue.vocabulary import Lifestyle
from agents.catalogue.wishes import Reading, Wish
from services.language import Language
from services.text.topics import Topic, all_topics, topics_asked, topics_in
from services.text.words import words
from vectorstore.index import Hits, Mask

# Cosine similarities under all-MiniLM-L6-v2; tests/agents/benefits/test_need.py holds the cases.
CLOSE_ENOUGH = 0.35
CLOSE_ENOUGH_OFF_TOPIC = 0.62
"""A lost card reads much like a lost bag, so another topic has to be much closer."""
BEHIND_THE_BEST = 0.12

_FILLER = frozenset(
    words(
        "a an the i me my we our you is are am was do does have has get can there it of for on in "
        "to with and or any some all what which need want looking show please best good top "
        "anything something everything benefit benefits offer offers deal deals card visa cover"
    )
)
_VAGUENESS = {
    **dict.fromkeys(("flights", "hotels", "shopping", "transport"), 1),
    **dict.fromkeys(("cashback", "education", "rewards"), 2),
}
"""These often say only where, or in what form: "the airline lost my bag", "cashback on petrol"."""
_BETWEEN_WISHES = regex.compile(r"[,;&/]|\b(?:and|or|aur|और|या|மற்றும்|அல்லது)\b", regex.IGNORECASE)


class Need:
    """A record fits if it is on the need's topic, has its very words, or is close in meaning."""

    def __init__(self, reading: Reading, catalogue: Catalogue) -> None:
        text = reading.positive
        whole = () if reading.unread else filter(_is_specific, reading.wanted)
        topics = _topics_wanted(text) or _topics_of(whole)
        in_english = _in_english(text)
        self.query = query_for(reading)
        self.is_by_meaning = bool(self.query)
        self.fits: Fits = {}
        self._refused = _about(_topics_of(reading.unwanted), catalogue)

        said = [word for word in words(text) if word not in _FILLER]
        # Not every insurance is "pet insurance".
        qualified = in_english and not all(topics_in(word) for word in said)
        broad = {topic.broader for topic in all_topics().values()} if qualified else set()
        exact = [topic for topic in topics if not topic.mixed and topic.id not in broad]
        self._fits = _about(exact, catalogue) | _quoting(words(text), catalogue)
        self._fits |= _for(said, catalogue)
        if not (topics or reading.unread) and any(wish.trip for wish in reading.wanted):
            self._fits |= _for([Lifestyle.TRAVELER], catalogue)
        # Without its filler, "I lost my card" would be found in anything that says "lost".
        if not topics:
            self._fits |= _quoting(said, catalogue)
        # Within a mixed topic, the word itself tells a gym from a pharmacy.
        for topic, word in product(topics, dict.fromkeys(said)):
            if topic.mixed and topic.id in topics_in(word):
                self._fits |= _about([topic], catalogue) & _quoting([word], catalogue)
        # "Anything good" rules nothing out.
        self._fits |= bool(words(text) or reading.unwanted) and not said and not topics

        plausible = _about(topics, catalogue) | (not topics)
        self._least = np.where(plausible, CLOSE_ENOUGH, CLOSE_ENOUGH_OFF_TOPIC)
        self.understood = bool(self.query or self._fits.any())

    def narrow(self, hits: Hits) -> Hits:
        keep = self._fits[hits.positions]
        if hits and self.is_by_meaning:
            least = np.maximum(self._least[hits.positions], hits.similarities[0] - BEHIND_THE_BEST)
            keep |= hits.similarities >= least
        return hits.where(keep & ~self._refused[hits.positions])


def query_for(reading: Reading) -> str:
    """The embedder reads only English, so other scripts are searched by their topics."""
    if _in_english(reading.positive):
        return reading.positive
    topics = _topics_wanted(reading.positive) or _topics_of(reading.wanted)
    return " ".join(topic.query for topic in topics)


def _in_english(text: str) -> bool:
    return Language.ENGLISH.share_of(text) >= 0.5


def _is_specific(wish: Wish) -> bool:
    """A laptop is "shopping", but so is much that is no use for buying one."""
    return bool(wish.merchant) or "shopping" not in lineage(wish.category or OTHER)


def _topics_of(wishes: Iterable[Wish]) -> list[Topic]:
    named = {
        topic
        for wish in wishes
        for topic in wish.topics or [wish.category and categories()[wish.category].topic]
        if topic
    }
    return [all_topics()[topic] for topic in sorted(named)]


def _topics_wanted(text: str) -> list[Topic]:
    """The most telling topics of each wish in the text."""
    wanted = topics_asked(text)
    for wish in _BETWEEN_WISHES.split(text):
        vagueness = {topic: _VAGUENESS.get(topic, 0) for topic in topics_asked(wish)}
        wanted -= {topic for topic in vagueness if vagueness[topic] > min(vagueness.values())}
    return [all_topics()[topic] for topic in sorted(wanted)]


def _about(topics: Iterable[Topic], catalogue: Catalogue) -> Mask:
    return catalogue.about(topic.id for topic in topics)


def _quoting(said: Sequence[str], catalogue: Catalogue) -> Mask:
    """The records that hold these words together, in the singular or the plural."""
    if not said:
        return np.zeros(len(catalogue.records), dtype=np.bool_)
    phrase = " ".join(said)
    one, many = f" {phrase} ", f" {phrase}s "
    return np.array([one in text or many in text for text in catalogue.words])


def _for(said: Sequence[str], catalogue: Catalogue) -> Mask:
    """For a need such as "travel", the records that suit that kind of person."""
    context = Lifestyle.named(" ".join(said))
    return catalogue.audience.map(lambda suits: context in suits.contexts)
