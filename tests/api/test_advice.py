from agents.assistant.routing.router import Router
from services.settings import Settings


def test_a_consultation_carries_on_after_a_restart(make_client, tmp_path):
    def say_to_a_new_server(message):
        client = make_client(home=tmp_path)
        # The session's home holds the router's weights, which are slow to train.
        client.app.state.hub.assistant.router = Router(Settings())
        body = {"message": message, "session_id": "one", "user_context": {"market": "BD"}}
        return client.post("/api/chat", json=body).json()

    asked = say_to_a_new_server("I'm 28 and salaried. Am I eligible for a credit card?")
    assert asked["structured_data"]["missing_slots"] == ["income_monthly"]

    answer = say_to_a_new_server("45000")
    assert (answer["intent"], answer["action"]) == ("product_advice", "eligibility")
    assert answer["structured_data"]["profile"].items() >= {"age": 28, "deposit": None}.items()
    assert answer["structured_data"]["missing_slots"] == []
    cards = [one["product"] for one in answer["structured_data"]["assessments"]]
    assert answer["eligible_products"] == [card["name"] for card in cards] != []
    assert {card["currency"] for card in cards} == {"BDT"}
