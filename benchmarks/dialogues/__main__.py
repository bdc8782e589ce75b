"""Generated conversations: how many went wrong, and how many needed a question."""

from collections import Counter
from datetime import UTC, datetime, time
from typing import Any

import typer

from agents.assistant.assistant import Assistant
from agents.assistant.messages import ChatReply, ChatRequest
from agents.benefits.finder import Finder
from benchmarks.dialogues import enquiries, orders
from benchmarks.dialogues.order_templates import TODAY
from benchmarks.workload import scratch_home
from services.database import Database
from services.settings import Settings


class Chat:
    def __init__(self) -> None:
        settings = Settings(chat_rate="100000/minute")
        noon = datetime.combine(TODAY, time(6, 30), UTC)
        self.assistant = Assistant(settings, Database(settings), Finder(settings), lambda: noon)
        self.bank = self.assistant.bank

    def say(self, message: str, session_id: str = "", **fields: Any) -> ChatReply:
        return self.assistant.chat(ChatRequest(message=message, session_id=session_id, **fields))


def main() -> None:
    print("| Set | Conversations | Wrong | Not done | Got a question | Of those, needlessly |")
    print("|---|---|---|---|---|---|")
    with scratch_home():
        chat = Chat()
        for name, judged in (("Orders", orders.judged), ("Enquiries", enquiries.judged)):
            chat.bank.reset()
            counts = Counter(verdict for verdict, *_rest in judged(chat))
            asked = (counts["asked"] + counts["asked_rightly"]) / counts.total()
            cells = (counts.total(), counts["wrong"], counts["missed"], f"{asked:.1%}")
            print(f"| {name} | {' | '.join(map(str, cells))} | {counts['asked']} |")


if __name__ == "__main__":
    typer.run(main)
