"""Answers each question with the guide's own words, or says that it has none."""

from functools import cache
from typing import Any

import regex
from langgraph.runtime import Runtime

from agents.document_qa.document import Document
from agents.document_qa.report import NOT_SAID, NOT_UNDERSTOOD, GuideAnswer, Quote
from agents.document_qa.state import Context, DocumentState
from agents.trace import Outcome
from services.bundled import read_toml
from services.language import Language
from services.text.phrases import PhraseList
from services.text.topics import all_topics, topics_asked
from services.text.words import words

_ENGLISH_SHARE = 0.9
# The reranker does not know that these everyday words mean what a bank's terms call otherwise.
_IN_A_BANKS_WORDS = {
    "forex": "foreign currency",
    "fx": "foreign currency",
    "petrol": "fuel",
    "diesel": "fuel",
}


def retrieve(state: DocumentState, runtime: Runtime[Context]) -> Outcome:
    answers = [
        _answer(question, state["guide"], state["language"])
        for question in state["questions"] or ()
        if runtime.context.awaited()
    ]
    return Outcome(
        {"answers": answers},
        f"The guide answers {sum(answer.answered for answer in answers)} of {len(answers)}.",
        output={"not_understood": sum(not answer.understood for answer in answers)},
    )


def _answer(question: str, guide: Document, language: Language) -> GuideAnswer:
    if not (queries := english_queries(question)):
        message = NOT_UNDERSTOOD.render(language)
        return GuideAnswer(question=question, outcome="not_understood", answer=message)
    found = [m for m in guide.index.search(queries)[:3] if m.similarity > 0.4]
    quotes = [Quote.of(match.passage, match.statement) for match in found]
    return GuideAnswer(
        question=question,
        outcome="answer" if quotes else "not_found",
        answer=quotes[0].key_sentence if quotes else NOT_SAID.render(language),
        marked=[quote.key_sentence for quote in quotes[:1]],
        passages=quotes,
    )


def english_queries(question: str) -> list[str]:
    """What the English search models are asked, most exact first. Empty if not understood."""
    lexicon, said = _lexicon(), words(question)
    latin = Language.ENGLISH.share_of(question) >= _ENGLISH_SHARE
    if latin and not _markers().found_in(question):
        formal = regex.sub(r"\w+", lambda w: _IN_A_BANKS_WORDS.get(w[0].lower(), w[0]), question)
        return list(dict.fromkeys([question, formal]))

    topics = [all_topics()[topic_id] for topic_id in sorted(topics_asked(question))]
    subject = _first(question, "narrower") or " and ".join(
        lexicon["subjects"].get(topic.id, topic.labels[Language.ENGLISH].lower())
        for topic in topics
    )
    # A name typed in English amid Tamil or Hindi, such as a merchant's, is searched for as it is.
    names = [] if latin else [w for w in said if w.isascii() and w.isalpha() and w not in subject]
    subject = " ".join([*names, subject]).strip()
    if not subject:
        return [question] if latin else []
    aspect = _first(question, "aspects")
    return [aspect.format(subject=subject), subject] if aspect else [subject]


@cache
def _lexicon() -> dict[str, Any]:
    return read_toml("guides/questions.toml")


@cache
def _markers() -> PhraseList:
    return PhraseList(_lexicon()["markers"])


@cache
def _meanings(table: str) -> dict[str, PhraseList]:
    return {meaning: PhraseList(terms) for meaning, terms in _lexicon()[table].items()}


def _first(question: str, table: str) -> str | None:
    said = (meaning for meaning, terms in _meanings(table).items() if terms.found_in(question))
    return next(said, None)
