"""The one way in to the advisor's graphs."""

from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import groupby

from agents.advisor.consultation import Consultation, Intent, Question
from agents.advisor.graphs.conversation_manager import CONVERSATION_MANAGER
from agents.advisor.products import ProductCatalogue
from agents.advisor.profile import Profile
from agents.advisor.state import Context, Json
from agents.banking_guides.follow_ups import Subject
from agents.banking_guides.guides import Guide
from agents.banking_guides.search import GuideSearch
from agents.trace import Step, run_graph
from services.errors import PayanError
from services.language import Language, show
from services.llm import Awaited, always, open_model
from services.runtime.lazy import once
from services.settings import Settings
from vectorstore.embedder import shared_embedder
from vectorstore.store import IndexStore


@dataclass(frozen=True)
class Advice:
    response: str
    intent: Intent
    structured_data: Json
    eligible_products: list[str]
    consultation: Consultation
    """To be handed back with the next message."""
    steps: list[Step]
    """One for each node that ran, named `graph.node`."""
    subject: Subject = field(default_factory=Subject)
    """The guides that an explanation came from."""

    @property
    def asks(self) -> bool:
        return bool(self.structured_data["type"] == "advisor_question")

    def steps_by_graph(self) -> list[Step]:
        """One step for each child graph that ran."""
        by_graph = groupby(self.steps, key=lambda step: step.agent.partition(".")[0])
        return [
            _folded(graph, list(steps))
            for graph, steps in by_graph
            if graph != CONVERSATION_MANAGER.name
        ]


class Advisor:
    def __init__(self, settings: Settings) -> None:
        self.products = ProductCatalogue(settings)
        self._settings = settings
        self._model = open_model(settings, settings.model)

    def warm(self) -> None:
        self._nearest_guide("deposit")
        # A faulty products file is reported to whoever asks for advice, and stops nothing else.
        with suppress(PayanError):
            self.reply("I am 30. Compare credit cards")

    def reply(
        self,
        text: str,
        consultation: Consultation | None = None,
        *,
        language: Language = Language.ENGLISH,
        user_context: Json | None = None,
        hint: Intent | None = None,
        awaited: Awaited = always,
    ) -> Advice:
        steps: list[Step] = []
        context = Context(
            language=language,
            user_context=user_context or {},
            hint=hint,
            catalogue=self.products,
            nearest_guide=self._nearest_guide,
            model=self._model,
            awaited=awaited,
            on_step=steps.append,
        )
        start = {"user_message": text, "consultation": consultation or Consultation()}
        state = run_graph(CONVERSATION_MANAGER, start, context, steps.append)
        if "error" in state:
            raise state["error"]
        after: Consultation = state["consultation"]
        said = [*state["notices"], *state["response"]]
        return Advice(
            response=" ".join(show(sentence, language) for sentence in said),
            intent=state["goal"].intent,
            structured_data=state["card"] | standing(after, state["missing_slots"]),
            eligible_products=state.get("eligible_products", []),
            consultation=after,
            steps=steps,
            subject=state["explanation"].subject if "explanation" in state else Subject(),
        )

    @once
    def _search(self) -> GuideSearch:
        embedder = shared_embedder(self._settings.embedding_model)
        return GuideSearch(IndexStore(self._settings.home / "indexes", embedder), embedder)

    def _nearest_guide(self, question: str) -> Guide | None:
        return self._search.nearest(question)


def standing(consultation: Consultation, missing_slots: list[Question]) -> Json:
    """What the data of every reply holds."""
    other = consultation.other
    return {
        "profile": _as_json(consultation.profile),
        "other_profile": None if other is None else _as_json(other),
        "missing_slots": missing_slots,
        "market": consultation.market,
    }


def _as_json(profile: Profile) -> Json:
    fields = profile.model_dump(exclude={"circumstances", "ruled_out"}) | {
        "income_yearly": profile.income_yearly
    }
    return {
        name: (float(value) if value % 1 else int(value)) if isinstance(value, Decimal) else value
        for name, value in fields.items()
    }


def _folded(graph: str, steps: list[Step]) -> Step:
    return Step(
        agent=graph,
        status="ok",
        decision=" ".join(step.decision for step in steps),
        output={"nodes": [step.agent.partition(".")[2] for step in steps]},
        duration_ms=round(sum(step.duration_ms for step in steps), 2),
    )
