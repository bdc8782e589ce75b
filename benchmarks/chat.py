"""A chat turn over HTTP with no model, and a conversation's 200th turn beside its first."""

from itertools import cycle, islice

import typer

from benchmarks.processes import Server, payan_server
from benchmarks.timing import Timings, duration, print_machine
from benchmarks.workload import scratch_home

MESSAGES = (
    "What is my balance?",
    "Send {n} to Meena",
    "no, make it {n} rupees",
    "Show my last {n} transactions",
    "cancel",
    "What is the interest on a home loan of {n} lakh?",
    "मीना को {n} रुपये भेज दो",
    "रहने दो",
    "கடந்த {n} நாட்களில் எவ்வளவு செலவு செய்தேன்?",
    "What benefits does my HDFC Visa Signature card have?",
    "Download my statement for the last {n} days",
)
ADVICE = (
    "Am I eligible for a credit card?",
    "I am 28 and salaried",
    "{n}000 a month",
    "compare credit cards",
    "I have {n} thousand to deposit, show me deposit products",
    "what is a DPS",
    "what am I eligible for on {n}000 a month",
)
ORDERS = (
    "Remind me to pay instalment {n} on the 3rd Friday of next month",
    "How do I cancel my instalment {n} reminder?",
    "yes",
    "Pay Priya {n} on the 5th of every month for 3 months",
    "cancel",
    "How much did I spend above {n} on food and fuel in the last 3 months?",
    "पिछले {n} दिनों में किराया छोड़कर कितना खर्च किया?",
)
"""The number varies, so that no cache of vectors or answers flatters the figures."""


def main(turns: int = 200, conversations: int = 5) -> None:
    print_machine()
    first, last, between, advice, orders = (Timings() for _row in range(5))
    with scratch_home(), payan_server(PAYAN_CHAT_RATE="100000/minute") as server:
        for message in MESSAGES + ADVICE + ORDERS:
            say(server, "warm-up", message.format(n=1), Timings())
        for number in range(conversations):
            session = f"conversation-{number}"
            say(server, session, f"What is my balance, on try {number}?", first)
            for turn, message in enumerate(islice(cycle(MESSAGES), turns - 2)):
                say(server, session, message.format(n=2 + number * turns + turn), between)
            say(server, session, f"What is my balance, on go {number}?", last)
        for number in range(conversations * 4):
            for message in ADVICE:
                say(server, f"advice-{number}", message.format(n=25 + number), advice)
            for message in ORDERS:
                say(server, f"orders-{number}", message.format(n=25 + number), orders)

    print("\n| Turn | Median | p95 | n |\n|---|---|---|---|")
    rows = {"Mixed": between, "Product advice": advice, "Orders and totals": orders}
    rows |= {"First": first, f"Number {turns}": last}
    for name, timings in rows.items():
        median, p95 = duration(timings.median), duration(timings.p95)
        print(f"| {name} | {median} | {p95} | {len(timings.seconds)} |")
    print(f"\nThe last turn takes {last.median / first.median:.2f} times as long as the first.")


def say(server: Server, session: str, message: str, timings: Timings) -> None:
    with timings.measure():
        reply = server.post("/api/chat", json={"message": message, "session_id": session})
    assert reply.is_success and reply.json()["success"], f"{message}: {reply.text}"


if __name__ == "__main__":
    typer.run(main)
