"""Answers about loans, savings schemes and support from the guides, then the operator's files."""

from dataclasses import asdict, replace

from agents.advisor.consultation import Consultation
from agents.advisor.selection import not_shariah
from agents.assistant.advice_follow_ups import applying_for
from agents.assistant.guide_memory import SLOT, follow_up, remembering
from agents.assistant.routing.labels import Label
from agents.assistant.turn import Reply, Specialist, Turn
from agents.banking_guides.answers import (
    INVESTMENTS,
    LOANS,
    KnowledgeAnswer,
    advise,
    advise_further,
    decline,
    explain,
    not_used,
    not_worked_out,
    reworded,
)
from agents.banking_guides.folder import KnowledgeFolder
from agents.banking_guides.guides import Guide, all_aspects, all_guides
from agents.banking_guides.query import Query, read_query
from agents.banking_guides.search import GuideSearch
from services.language import Language, _
from services.llm import Awaited, always, open_model
from services.runtime.lazy import once
from services.settings import Settings
from vectorstore.embedder import shared_embedder
from vectorstore.reranker import shared_reranker
from vectorstore.store import IndexStore

_PRODUCT_SPECIALISTS = {"loan": LOANS, "investment": INVESTMENTS}


LABELS = {
    Label.LOAN,
    Label.INVESTMENT,
    Label.LOST_CARD,
    Label.FRAUD,
    Label.PIN_CHANGE,
    Label.CARD_DECLINED,
    Label.PAYMENT_FAILED,
    Label.SUPPORT_OTHER,
    Label.UNCLEAR_BANKING,
}


class Knowledge:
    def __init__(self, settings: Settings) -> None:
        self._embedder = shared_embedder(settings.embedding_model)
        self._store = IndexStore(settings.home / "indexes", self._embedder)
        self._folder = KnowledgeFolder(
            settings.knowledge_folder or settings.home / "knowledge",
            self._store,
            self._embedder,
            shared_reranker(settings.reranker_model),
        )
        self._model = open_model(settings, settings.model)

    @once
    def _search(self) -> GuideSearch:
        return GuideSearch(self._store, self._embedder)

    def warm(self) -> None:
        read_query("loan")
        self._search.nearest("loan")
        self._folder.refresh()

    def answer(
        self, label: Label, question: str, language: Language, awaited: Awaited = always
    ) -> KnowledgeAnswer:
        query = read_query(question)
        found = self._from_guides(label, question, query, language)
        only_a_list = not query.guides and found.specialist != "support" and bool(query.unknown)
        if (not found.answered or only_a_list) and (
            quoted := self._from_folder(found, _in_english(question, query), language)
        ):
            return quoted
        return reworded(found, self._model, language, awaited)

    def answer_further(
        self, query: Query, language: Language, awaited: Awaited = always
    ) -> KnowledgeAnswer:
        """A follow-up, whose query holds the subject that its words leave out."""
        guide = query.guides[0]
        if guide.type == "support":
            found = advise_further(guide, query, language)
        elif guide.is_product:
            found = _PRODUCT_SPECIALISTS[guide.type].answer(query, language)
        else:
            found = explain("support", query.guides, query, language)
        if not found.answered and (quoted := self._from_folder(found, _gist(query), language)):
            return quoted
        return reworded(found, self._model, language, awaited)

    def _from_guides(
        self, label: Label, question: str, query: Query, language: Language
    ) -> KnowledgeAnswer:
        troubles = [guide for guide in query.guides if guide.type == "support"]
        concepts = [guide for guide in query.guides if guide.type == "concept"]
        products = [guide for guide in query.guides if guide.is_product]
        # A support guide has the id of the label that asks for it.
        trouble = all_guides().get(label) or next(iter(troubles), None)
        # "Is my deposit safe if the bank fails?" reports no failed payment.
        of_savings = not troubles and "safety" in query.aspects and "investment" in query.kinds
        if trouble and not (label is Label.PAYMENT_FAILED and of_savings):
            return advise(trouble, query, language)
        if products:
            return _PRODUCT_SPECIALISTS[products[0].type].answer(query, language)
        if concepts and not query.uncovered:
            if label is Label.ADVICE_EXPLAIN:
                query = replace(query, wants_overview=True)
            return explain("support", concepts, query, language)
        kind = label if label in _PRODUCT_SPECIALISTS else max(query.kinds, default=None)
        # "Is the money in my savings safe?" speaks of savings, but asks for no scheme.
        by_meaning = not query.uncovered and (kind is None or "safety" in query.aspects)
        if by_meaning and (guide := self._search.nearest(question)):
            return explain("support", [guide], replace(query, unknown=frozenset()), language)
        if kind and (label in _PRODUCT_SPECIALISTS or label.intent == "product_advice"):
            return _PRODUCT_SPECIALISTS[kind].answer(query, language)
        if kind and not query.unknown and not query.aspects:
            return _PRODUCT_SPECIALISTS[kind].answer(query, language)
        if label is Label.ADVICE_EXPLORE and not query.uncovered:
            return INVESTMENTS.answer(query, language)
        return decline(language)

    def _from_folder(
        self, instead_of: KnowledgeAnswer, question: str | None, language: Language
    ) -> KnowledgeAnswer | None:
        excerpt = self._folder.search(question) if question else None
        if excerpt is None:
            return None
        text = _("I found this in {file}, on page {page}:", file=excerpt.source, page=excerpt.page)
        # An English quotation would make a Tamil or Hindi reply English, so it keeps to the card.
        quotation = f"\n\n{excerpt.text}" if language is Language.ENGLISH else ""
        return KnowledgeAnswer(
            text.render(language) + quotation,
            {"type": "passage", "passages": [asdict(excerpt)]},
            instead_of.specialist,
            True,
            "Quoted from a document in the knowledge folder.",
            instead_of.subject,
        )


def _in_english(question: str, query: Query) -> str | None:
    """The search models read only English, so another script is searched by what it names."""
    if Language.ENGLISH.share_of(question) == 1:
        return question
    return _gist(query)


def _gist(query: Query) -> str | None:
    if not (query.guides and query.aspects) or query.hinted:
        return None
    label = all_aspects()[query.aspects[0]].label[Language.ENGLISH]
    return f"{query.guides[0].name[Language.ENGLISH]} {label}".lower()


def claims(turn: Turn) -> bool:
    return (follow_up(turn) is not None and not applying_for(turn)) or _names_a_product(turn)


def _names_a_product(turn: Turn) -> bool:
    """The router finds no banking in "is ELSS safe?", though a guide knows each of its words."""
    if turn.label is not Label.OUT_OF_SCOPE or turn.payment:
        return False
    query = read_query(turn.text)
    return any(guide.is_product for guide in query.guides) and not query.unknown


def answer(turn: Turn) -> Reply:
    knowledge, label, unused = turn.services.knowledge, None, []
    if further := follow_up(turn):
        found = knowledge.answer_further(further.query, turn.language, turn.awaited)
        query, unused = further.query, not_used(further.strange_words)
        label = _label_of(query.guides[0])
    else:
        found = knowledge.answer(turn.label, turn.text, turn.language, turn.awaited)
        query = read_query(turn.text)
        label = _label_of(query.guides[0]) if _names_a_product(turn) else None
    advised = Consultation.model_validate(turn.memories.get("advisor", {}))
    notes = not_shariah(query.guides, advised.with_context(turn.user_context))
    if found.answered:
        notes += not_worked_out(query)
    return Reply(
        [found.text, *notes, *unused],
        f"{found.specialist.capitalize()} specialist: {found.decision}",
        label,
        structured_data=found.structured_data,
        memory=remembering(found.subject, turn),
    )


def _label_of(guide: Guide) -> Label:
    if guide.type == "concept":
        return Label.SUPPORT_OTHER
    return Label(guide.type if guide.is_product else guide.id)


KNOWLEDGE = Specialist(SLOT, LABELS, answer, claims)
