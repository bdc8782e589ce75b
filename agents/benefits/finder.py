"""The one way in to the benefits graph, for the pages, the API and the command."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from agents.benefits.answer import Answer
from agents.catalogue.catalogue import Catalogue
from agents.catalogue.loader import CatalogueLoader
from agents.catalogue.own_cards.known_cards import KnownCards
from agents.catalogue.record import Record
from agents.catalogue.spend_rule import SpendRule
from agents.trace import OnStep, run_graph
from services.bounds import RANKED_BENEFITS
from services.errors import PayanError
from services.language import Language, Text
from services.llm import Awaited, always, open_model
from services.runtime.cpu_queue import queued_for_cpu
from services.safety.compliance import disclaimers
from services.settings import Settings
from vectorstore.embedder import Embedder, shared_embedder


@dataclass(frozen=True)
class Result:
    answer: Answer
    error: PayanError | None
    records: Sequence[Record] = ()
    """Those that were ranked or may apply."""

    @property
    def spend_rules(self) -> Mapping[str, SpendRule]:
        """By benefit id. They are read from the English record, which the answer may not hold."""
        return {record.id: rule for record in self.records if (rule := SpendRule.of(record))}


class Finder:
    def __init__(
        self,
        settings: Settings,
        embedder: Embedder | None = None,
        today: Callable[[], date] = date.today,
    ) -> None:
        self.embedder = embedder or shared_embedder(settings.embedding_model)
        self.catalogues = CatalogueLoader(settings, self.embedder)
        self.rewriter = open_model(settings, settings.model)
        self.translator = open_model(settings, settings.translation_model)
        self.today = today
        self._shared_server = settings.serves_others

    @property
    def remote_model(self) -> bool:
        return any(model and model.remote for model in (self.rewriter, self.translator))

    @property
    def disclaimers(self) -> list[Text]:
        return disclaimers(remote_model=self.remote_model, shared_server=self._shared_server)

    def load(self) -> None:
        """The part of warming that needs no model."""
        from agents.benefits.graph import benefits_graph

        benefits_graph()
        self.catalogues.catalogue(demo=False)

    def warm(self) -> None:
        """Load the model and the indexes now, so that the first request does not wait."""
        for demo in (True, False):
            len(self.catalogues.catalogue(demo=demo).index)
        # The word lists of each language, and the mending of slips, load on first use.
        for language, need in zip(Language, ("shoping", "கடை", "दुकान"), strict=False):
            request = {"card_name": "SBI Cashback", "need": need, "preferred_language": language}
            self.ask(request, use_models=False)

    def ask(
        self,
        request: Mapping[str, object],
        *,
        use_models: bool = True,
        awaited: Awaited = always,
        on_step: OnStep | None = None,
        exact_demo_only: bool = False,
        catalogue: Catalogue | None = None,
        every_benefit: bool = False,
        cards: KnownCards | None = None,
    ) -> Result:
        """Answer a request with the fields of `BenefitsRequest`. Bad input is an error answer.

        Args:
            use_models: False gives the complete answer at once, in Payan's own wording.
            awaited: Asked while a model works. The call is dropped when it returns False.
            on_step: Told of each agent's step as it finishes.
            exact_demo_only: Ask about any card but the five demo numbers, whatever its prefix.
            catalogue: Used instead of the configured ones.
            every_benefit: List all that were ranked, however many.
            cards: Ours with one visitor's own. Nothing of them outlives that object.
        """
        # Importing LangGraph takes over a second, which the first paint should not wait for.
        from agents.benefits.graph import benefits_graph
        from agents.benefits.nodes.compliance import refusal
        from agents.benefits.state import Context

        context = Context(
            catalogue_for=lambda demo: catalogue or self.catalogues.catalogue(demo=demo),
            cards=KnownCards() if cards is None else cards,
            embedder=self.embedder,
            rewriter=self.rewriter if use_models else None,
            translator=self.translator if use_models else None,
            awaited=awaited,
            today=self.today(),
            disclaimers=lambda: self.disclaimers,
            exact_demo_only=exact_demo_only,
            own_catalogue=bool(catalogue) or self.catalogues.is_custom,
            most_ranked=None if every_benefit else RANKED_BENEFITS,
        )
        language = Language.or_english(request.get("preferred_language"))
        graph = benefits_graph()
        with queued_for_cpu():
            state = run_graph(graph, {"raw": request, "language": language}, context, on_step)
        answer = state.get("answer") or refusal(state["error"], language, self.disclaimers)
        answer.trace = state["trace"]
        unsure = state["findings"].may_apply if "findings" in state else ()
        records = [entry.record for entry in (*state.get("ranked", ()), *unsure)]
        return Result(answer, state.get("error"), records)
