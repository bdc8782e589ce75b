"""Narrows a search to what the person says that they need."""

import numpy as np

from agents.benefits.catalogue import Catalogue
from services.language import Language
from services.names import words
from services.topics import all_topics, topics_asked
from vectorstore.index import Hits, Mask

# Cosine similarities under all-MiniLM-L6-v2; tests/agents/benefits/test_need.py holds the cases.
CLOSE_ENOUGH = 0.33
CLOSE_ENOUGH_OFF_TOPIC = 0.62
"""A lost card reads much like a lost bag, so another topic has to be much closer."""
BEHIND_THE_BEST = 0.12


class Need:
    """A record fits if it is on the need's topic, has its very words, or is close in meaning."""

    def __init__(self, text: str, catalogue: Catalogue) -> None:
        topics = [all_topics()[topic] for topic in sorted(topics_asked(text))]
        # The embedder reads only English, so other scripts are searched by their topics.
        in_english = Language.ENGLISH.share_of(text) >= 0.5
        self.query = text if in_english else " ".join(topic.query for topic in topics)

        def about(wanted: set[str]) -> Mask:
            return catalogue.topics.map(lambda topics: bool(topics & wanted))

        phrase = f" {' '.join(words(text))} "
        quoted = np.array([phrase in record_words for record_words in catalogue.words])
        self._fits = quoted | about({topic.id for topic in topics if not topic.mixed})
        plausible = about({topic.id for topic in topics}) | (not topics)
        self._least = np.where(plausible, CLOSE_ENOUGH, CLOSE_ENOUGH_OFF_TOPIC)
        self.understood = bool(self.query or quoted.any())

    def narrow(self, hits: Hits) -> Hits:
        keep = self._fits[hits.positions]
        if hits and self.query:
            least = np.maximum(self._least[hits.positions], hits.similarities[0] - BEHIND_THE_BEST)
            keep |= hits.similarities >= least
        return hits.where(keep)
