"""The one way in to the assistant's graph, for the page and the API."""

import logging
from contextlib import AbstractContextManager
from dataclasses import replace
from datetime import timedelta
from typing import Any

from langchain_core.runnables import RunnableConfig

from agents.advisor.advisor import Advisor
from agents.advisor.parsing.religion import without_religion
from agents.assistant.bank import Bank
from agents.assistant.checkpoints import Checkpoints, Thread, open_checkpoints, thread_of
from agents.assistant.conversation import Conversation
from agents.assistant.graph import ChatGraph, assistant_graph
from agents.assistant.messages import DEFAULT_CUSTOMER, ChatReply, ChatRequest, Exchange
from agents.assistant.payments.confirmation import withdraw
from agents.assistant.pins import HIDDEN_PIN, without_possible_pins
from agents.assistant.reading.upi import has_wake_word, with_link_whole
from agents.assistant.routing.router import Router
from agents.assistant.specialists.knowledge import Knowledge
from agents.assistant.state import ChatState, Context
from agents.assistant.turn import Services
from agents.benefits.finder import Finder
from agents.catalogue.cards.mentions import Mention, find_mention
from agents.trace import OnStep, Step
from agents.wallet.planner import WalletPlanner
from services import bounds
from services.clock import Clock
from services.database import Database
from services.guardrails import Screened, detect_language, screen_message
from services.language import Language, _
from services.llm import Awaited, always
from services.logs import log_event
from services.runtime.lazy import once
from services.runtime.rate_limit import RateLimiter
from services.safety.card_numbers import hide_card_numbers
from services.safety.privacy import tracing
from services.settings import Settings
from services.text.words import words

logger = logging.getLogger(__name__)

_RECENT_MESSAGES = 4
_SHORT_ANSWER_WORDS = 2


class Assistant:
    def __init__(
        self, settings: Settings, database: Database, finder: Finder, clock: Clock
    ) -> None:
        self.bank = Bank(database, clock)
        self.router = Router(settings)
        self.advisor = Advisor(settings)
        wallet = WalletPlanner(settings, lambda: finder.today())
        self._services = Services(self.bank, Knowledge(settings), finder, self.advisor, wallet)
        self._limiter = RateLimiter(settings.chat_rate, settings.redis_url, purpose="chat")
        self._settings = settings
        self._database = database
        self._clock = clock
        self._finder = finder

    @property
    def remote_model(self) -> bool:
        return self._finder.remote_model

    def warm(self) -> None:
        """Load the models, seed the bank and drop expired conversations before anyone waits."""
        self.router.warm()
        self._services.knowledge.warm()
        self.advisor.warm()
        find_mention("card")
        self.bank.customer(DEFAULT_CUSTOMER)
        self.transcript(DEFAULT_CUSTOMER, "")
        self._limiter.warm()

    def chat(
        self,
        request: ChatRequest,
        awaited: Awaited = always,
        on_step: OnStep | None = None,
        *,
        page_language: Language | None = None,
        clicked: bool = False,
    ) -> ChatReply:
        """Answer one turn. Turns of the same conversation wait for each other.

        Args:
            awaited: Asked while a model works. The call is dropped when it returns False.
            on_step: Told of each agent's step as it finishes.
            page_language: English is answered in it. Unlike the request's `language`, it gives
                way to a message in Hindi or Tamil.
            clicked: The message is a button's, so its words say nothing of the customer's language.
        """
        self.bank.customer(request.user_id)
        self._limiter.check(request.user_id)
        with self._hold(request.user_id, request.session_id) as thread:
            # First, so that not even a crash leaves a conversation that never expires.
            thread.expire_at(self._clock() + timedelta(hours=bounds.CONVERSATION_HOURS))
            conversation = self._conversation(thread)
            start: ChatState = {}
            if page_language and page_language != conversation.page_language:
                switched = {"language": page_language, "page_language": page_language}
                conversation = conversation.model_copy(update=switched)
                start = {"conversation": conversation.model_dump(mode="json")}
            message = _screened(request.message, conversation)
            mention = find_mention(without_religion(message.text))
            language = request.language or _language_of(
                message, mention, conversation, page_language or Language.ENGLISH, clicked
            )
            context = Context(
                customer_id=request.user_id,
                message=message,
                mention=mention,
                language=language,
                upi_mode=request.upi_mode or _woken_lately(request),
                user_context=request.user_context,
                now=self._clock(),
                router=self.router,
                services=self._services,
                awaited=awaited,
            )
            try:
                with tracing(self._settings.langsmith):
                    reply = self._run(thread, start, context, on_step)
            finally:
                thread.keep_latest()
        log_event(logger, "chat_turn", intent=reply.intent, action=reply.action)
        return reply

    def transcript(self, user_id: str, session_id: str) -> list[Exchange]:
        """The latest exchanges, oldest first."""
        with self._hold(user_id, session_id) as thread:
            return self._conversation(thread).transcript()

    def erase(self, user_id: str, session_id: str) -> None:
        """Forget a conversation, and cancel any payment that it left waiting."""
        with self._hold(user_id, session_id) as thread:
            if task := self._conversation(thread).payment:
                withdraw(self.bank, user_id, task)
            thread.erase()

    def check_conversations(self) -> None:
        """Raise if the file that holds them is damaged."""
        self._checkpoints.check()

    @once
    def _checkpoints(self) -> Checkpoints:
        return open_checkpoints(self._settings, self._database, self._clock)

    @once
    def _graph(self) -> ChatGraph:
        return assistant_graph()

    def _hold(self, user_id: str, session_id: str) -> AbstractContextManager[Thread]:
        return self._checkpoints.hold(thread_of(user_id, session_id))

    def _graph_of(self, thread: Thread) -> ChatGraph:
        return self._graph.copy({"checkpointer": thread.saver})

    def _conversation(self, thread: Thread) -> Conversation:
        saved = self._graph_of(thread).get_state(_config(thread)).values
        return Conversation.model_validate(saved.get("conversation", {}))

    def _run(
        self, thread: Thread, start: ChatState, context: Context, on_step: OnStep | None
    ) -> ChatReply:
        """One checkpoint is written, at the end. Steps are gathered here, so it holds none."""
        steps: list[Step] = []
        state: dict[str, Any] = {}
        for updates in self._graph_of(thread).stream(
            start, _config(thread), context=context, stream_mode="updates", durability="exit"
        ):
            for update in updates.values():
                state |= update
                inner = update["reply"].steps if "reply" in update else ()
                for step in (*update["trace"], *inner):
                    steps.append(step)
                    if on_step:
                        on_step(step)
        if "error" in state:
            raise state["error"]
        answer: ChatReply = state["answer"]
        return answer.model_copy(update={"trace": steps})


def _config(thread: Thread) -> RunnableConfig:
    return {"configurable": {"thread_id": thread.id}}


def _screened(message: str, conversation: Conversation) -> Screened:
    screened = screen_message(with_link_whole(message))
    # Even the eight digits that a masked card number shows are not kept.
    text = hide_card_numbers(screened.text)
    if (hidden := without_possible_pins(text, conversation)) == text:
        return replace(screened, text=text)
    warning = _("That looked like a PIN, so I have hidden it. Never type a PIN in the chat.")
    masked = screened.masked | {"pin"}
    return replace(screened, text=hidden, masked=masked, warning=screened.warning or warning)


def _language_of(
    message: Screened,
    mention: Mention | None,
    conversation: Conversation,
    usual: Language,
    clicked: bool,
) -> Language:
    """A name, a number, an "ok" or a button is no reason to change language."""
    so_far = conversation.language or usual
    if clicked:
        return so_far
    found = detect_language(message.text, so_far)
    if found and found is not Language.ENGLISH:
        return found
    said = words((mention.rest if mention else message.text).replace(HIDDEN_PIN, ""))
    is_sentence = sum(word.isalpha() for word in said) > _SHORT_ANSWER_WORDS
    if is_sentence and "://" not in message.text and "@" not in message.text:
        return usual
    return so_far


def _woken_lately(request: ChatRequest) -> bool:
    recent = request.message_history[-_RECENT_MESSAGES:]
    said = (str(entry.get("content", "")) for entry in recent if entry.get("role") == "user")
    return any(map(has_wake_word, said))
