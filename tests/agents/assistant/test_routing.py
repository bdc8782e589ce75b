import zlib
from collections import defaultdict

import numpy as np
import pytest

from agents.assistant.routing.examples import (
    TRAINING_FOLDER,
    Example,
    read_examples,
    training_examples,
)
from agents.assistant.routing.features import grams, meanings, plain_words
from agents.assistant.routing.labels import Label
from agents.assistant.routing.router import Router, decide, load_or_train
from services.settings import Settings

FEW = [
    Example("my balance", Label.BALANCE),
    Example("send money", Label.TRANSFER),
    Example("hello", Label.GREETING),
]


class CountingEmbedder:
    def __init__(self, name="counting"):
        self.name = name
        self.seen = []

    def embed(self, texts):
        self.seen += texts
        rows = [np.eye(8)[zlib.crc32(text.encode()) % 8] for text in texts]
        return np.array(rows, dtype=np.float32).reshape(-1, 8)


@pytest.fixture(scope="session")
def router(home):
    return Router(Settings())


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("pay 350 for coffee", "transfer"),
        ("Please send 2.5 lakh to Ravi Shankar", "transfer"),
        ("pay 75 to fruit.stall@okaxis", "upi_pay"),
        ("send Kiran1 1200 every month", "mandate_create"),
        ("remind me to pay Meena 900 tomorrow", "reminder_add"),
        ("I sent Ravi 800 yesterday and it never arrived", "payment_failed"),
        ("WHAT IS MY BALANCE??", "balance"),
        ("what's the interest on a gold loan", "loan"),
        ("how does NPS work", "investment"),
        ("Am I eligible for one of your credit cards?", "advice_eligibility"),
        ("I'm 31, self-employed, 80k a month", "advice_eligibility"),
        ("show Islamic savings accounts", "advice_explore"),
        ("compare the credit cards", "advice_compare"),
        ("What's a Mudaraba deposit?", "advice_explain"),
        ("who painted the Mona Lisa", "out_of_scope"),
        ("मीना को ढाई हज़ार भेज दो", "transfer"),
        ("मेरे खाते का बैलेंस कितना है", "balance"),
        ("ரவிக்கு ஐநூறு ரூபாய் அனுப்பு", "transfer"),
        ("என் டெபிட் கார்டு தொலைந்துவிட்டது", "lost_card"),
        ("Kiran ko 300 bhej do", "transfer"),
        ("indha maasam evlo selavu", "spending"),
    ],
)
def test_routes_messages_that_it_was_not_trained_on(router, text, label):
    assert router.route(text).label == label


@pytest.mark.parametrize("text", ["", "  ", "?!", "🙂", "\ud83d", "你好世界", "z" * 2000])
def test_noise_gets_a_question_or_is_declined(router, text):
    assert router.route(text).label in {Label.UNCLEAR_BANKING, Label.OUT_OF_SCOPE}


def test_a_doubtful_payment_gets_a_question():
    shares = dict.fromkeys(Label, 0.0) | {Label.TRANSFER: 0.4, Label.FRAUD: 0.3}
    assert decide(shares | {Label.PAYMENT_FAILED: 0.3}).label is Label.UNCLEAR_BANKING
    assert decide(shares | {Label.UPI_PAY: 0.3}).label is Label.TRANSFER


def test_every_label_has_an_intent_and_examples_in_every_language():
    assert all(label.intent and label.action for label in Label)
    for language in ["en", "hi", "hi_latin", "ta", "ta_latin"]:
        covered = {label for _, label in read_examples(TRAINING_FOLDER / f"{language}.toml")}
        assert covered >= set(Label) - {Label.OUT_OF_SCOPE}, language


def test_no_example_has_two_labels():
    labels = defaultdict(set)
    for text, label in training_examples():
        labels[tuple(plain_words(text))].add(label)
    assert [text for text, found in labels.items() if len(found) > 1] == []


def test_vowel_signs_count_and_the_amount_does_not():
    assert grams("दिन") != grams("दान")
    assert grams("கடன்") != grams("கடின")
    assert grams("send ₹1,50,000 to a@okbank") == grams("Send Rs 7 to b.c@ybl")


def test_only_latin_text_is_embedded():
    vectors = meanings(["நன்றி", "thanks", "धन्यवाद"], CountingEmbedder())
    assert vectors.any(axis=1).tolist() == [False, True, False]


def trains(folder, examples=FEW, model="counting"):
    embedder = CountingEmbedder(model)
    classifier = load_or_train(folder, examples, embedder)
    trained = bool(embedder.seen)
    shares = classifier.probabilities("hello", embedder.embed(["hello"])[0])
    assert max(shares, key=shares.get) is Label.GREETING
    return trained


def test_weights_are_reused_until_the_examples_or_the_model_change(tmp_path):
    assert trains(tmp_path)
    assert not trains(tmp_path)
    assert trains(tmp_path, [*FEW, Example("hi", Label.GREETING)])
    assert trains(tmp_path, model="another")


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[:-99], lambda b: b[:900] + b"damage" + b[906:]],
    ids=["empty", "cut", "overwritten"],
)
def test_damaged_weights_are_rebuilt(tmp_path, damage):
    trains(tmp_path)
    (saved,) = tmp_path.glob("*.npz")
    saved.write_bytes(damage(saved.read_bytes()))
    assert trains(tmp_path)
    assert not trains(tmp_path)


def test_a_folder_that_cannot_be_written_does_not_stop_routing(tmp_path):
    (tmp_path / "file").touch()
    assert trains(tmp_path / "file" / "router")
