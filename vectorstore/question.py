"""What a question is about, and how sure a search must be before it answers."""

import re
from dataclasses import dataclass

from services.topics import all_topics, topics_asked, topics_in
from vectorstore.keywords import KeywordIndex, terms_of

_NAME = re.compile(r"(?<=[\w,] )[A-Z][A-Za-z]{2,}")

# The reranker's score that an answer needs. It underrates answers put in other words than the
# question's, and overrates text that only has the same shape, so the subject decides the bar.
_ON_SUBJECT = -9.5
_SUBJECT_UNKNOWN = -7.0
_OFF_SUBJECT = -1.0
_UNKNOWN_NAME = 1.0


@dataclass(frozen=True)
class Question:
    text: str
    topics: frozenset[str]
    names: frozenset[str]
    """The stems of its capitalised words: a shop, a city, a product."""

    @classmethod
    def of(cls, text: str) -> "Question":
        # Capitals mark names only where other words go without them.
        names = _NAME.findall(text) if re.search(r"\b[a-z]", text) else []
        return cls(text, frozenset(topics_asked(text)), frozenset(terms_of(" ".join(names))))

    @property
    def expanded(self) -> str:
        """With the words that documents use for its topics, such as "baggage" for "suitcase"."""
        return " ".join([self.text, *(all_topics()[topic].query for topic in sorted(self.topics))])

    def score_needed(self, text: str, document: KeywordIndex) -> float:
        if any(name not in document for name in self.names):
            return _UNKNOWN_NAME
        if not self.topics:
            named = self.names and self.names <= set(terms_of(text))
            return _ON_SUBJECT if named else _SUBJECT_UNKNOWN
        if shared := self.topics & topics_in(text):
            loosely = all(all_topics()[topic].mixed for topic in shared)
            return _SUBJECT_UNKNOWN if loosely else _ON_SUBJECT
        return _OFF_SUBJECT
