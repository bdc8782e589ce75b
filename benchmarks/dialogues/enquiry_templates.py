"""The parts from which questions about the account are made, in five forms. Model-written.

Each tuple of wordings runs: English, Hindi, Tamil, romanised Hindi, romanised Tamil.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from babel.dates import format_date

from agents.assistant.bank import Entry

Forms = tuple[str, str, str, str, str]
Period = tuple[date, date]

LANGUAGES: Forms = ("en", "hi", "ta", "hi", "ta")
_NOTHING: Forms = ("", "", "", "", "")


@dataclass(frozen=True)
class When:
    forms: Forms
    periods: tuple[Period, ...]


@dataclass(frozen=True)
class Filter:
    forms: Forms
    keeps: Callable[[Entry], bool]
    stated: tuple[str, ...] = ()
    """Categories, names or amounts that the reply must state."""


def _category(forms: Forms, *categories: str) -> Filter:
    return Filter(forms, lambda entry: entry.category in categories, categories)


def _name(forms: Forms, *names: str) -> Filter:
    return Filter(forms, lambda entry: entry.description.split(" (")[0] in names, names)


def _except(wanted: Filter) -> Filter:
    return Filter(wanted.forms, lambda entry: not wanted.keeps(entry), wanted.stated)


def _forms(text: str) -> Forms:
    english, hindi, tamil, latin_hindi, latin_tamil = text.split("|")
    return english, hindi, tamil, latin_hindi, latin_tamil


def whens(today: date) -> list[When]:
    """Named months lie before today's, where the sandbox always has history."""
    last_end = today.replace(day=1) - timedelta(days=1)
    last = (last_end.replace(day=1), last_end)
    before_end = last[0] - timedelta(days=1)
    before = (before_end.replace(day=1), before_end)

    def named(text: str, *periods: Period) -> When:
        forms = [
            form.format(
                last=format_date(last[0], "MMMM", locale=locale),
                before=format_date(before[0], "MMMM", locale=locale),
            )
            for form, locale in zip(_forms(text), ("en", "hi", "ta", "en", "en"), strict=True)
        ]
        return When(_forms("|".join(forms)), periods)

    return [
        named("last month|पिछले महीने|கடந்த மாதம்|pichle mahine|pona maasam", last),
        named("this month|इस महीने|இந்த மாதம்|is mahine|indha maasam", (today.replace(day=1), today)),
        named("in {before}|{before} में|{before} மாதம்|{before} mein|{before} la", before),
        named(
            "from 1 to 15 {last}|1 से 15 {last} तक|{last} 1 முதல் 15 வரை|1 se 15 {last} tak"
            "|{last} 1 mudhal 15 varai",
            (last[0], last[0].replace(day=15)),
        ),
        named(
            "in the last 60 days|पिछले 60 दिनों में|கடந்த 60 நாட்களில்|pichle 60 din mein"
            "|kadantha 60 naal la",
            (today - timedelta(days=59), today),
        ),
        named(
            "in {before} and {last}|{before} और {last} में|{before} மற்றும் {last} மாதங்களில்"
            "|{before} aur {last} mein|{before} matrum {last} la",
            before,
            last,
        ),
        named(
            "on 3 {last}|3 {last} को|{last} 3 அன்று|3 {last} ko|{last} 3 anniku",
            (last[0].replace(day=3), last[0].replace(day=3)),
        ),
    ]


ANY = Filter(_NOTHING, lambda entry: True)
SUBJECTS = [
    _category(_forms("on groceries|किराने पर|மளிகைக்கு|kirane pe|maligai ku"), "groceries"),
    _category(
        _forms(
            "on food and fuel|खाने और पेट्रोल पर|உணவு மற்றும் பெட்ரோலுக்கு|khane aur petrol par"
            "|saapadu matrum petrol ku"
        ),
        "dining",
        "fuel",
    ),
    _name(
        _forms(
            "at Banana Leaf Mess|बनाना लीफ मेस में|பனானா லீஃப் மெஸ்ஸில்|banana leaf mein|banana leef mess la"
        ),
        "Banana Leaf Mess",
    ),
    _name(
        _forms("at ponni|पोन्नी स्टोर्स में|பொன்னி ஸ்டோர்ஸில்|poni stores pe|ponni stores la"),
        "Ponni Stores",
    ),
    Filter(
        _forms("by UPI|यूपीआई से|யுபிஐ மூலம்|upi se|upi la"),
        lambda entry: "(UPI" in entry.description,
        ("UPI",),
    ),
]
EXCLUSIONS = [
    _except(
        _category(
            _forms("except rent|किराए के अलावा|வாடகை தவிர|kiraye ke alawa|vaadagai thavira"), "rent"
        )
    ),
    _except(
        _category(
            _forms(
                "other than rent and travel|किराए और यात्रा को छोड़कर|வாடகை மற்றும் பயணம் தவிர"
                "|rent aur travel chhodkar|rent matrum travel illama"
            ),
            "rent",
            "travel",
        )
    ),
    _except(
        _name(
            _forms(
                "excluding Tandoor Lane|तंदूर लेन को छोड़कर|தந்தூர் லேன் தவிர|tandoor lane ke alawa"
                "|tandoor lane thavira"
            ),
            "Tandoor Lane",
        )
    ),
]
BOUNDS = [
    Filter(
        _forms("above 1000|1000 से ज़्यादा|1000 ரூபாய்க்கு மேல்|1000 se zyada|1000 ku mela"),
        lambda entry: abs(entry.amount) > 1000,
        ("₹1,000",),
    ),
    Filter(
        _forms("under ₹500|₹500 से कम|₹500 க்கு கீழ்|500 rupaye se kam|500 ku keezha"),
        lambda entry: abs(entry.amount) < 500,
        ("₹500",),
    ),
]
PAYEES = [
    _name(_forms("to Meena|मीना को|மீனாவுக்கு|meena ko|meena ku"), "Meena"),
    _name(
        _forms("to Ravi Kumar|रवि कुमार को|ரவி குமாருக்கு|ravi kumar ko|ravi kumar ku"), "Ravi Kumar"
    ),
    _name(_forms("to Ravi|रवि को|ரவிக்கு|ravi ko|ravi ku"), "Ravi Kumar", "Ravi Shankar"),
]
SENDER = _name(_forms("Vikram|विक्रम|விக்ரம்|vikram|vikram"), "Vikram")
UNKNOWN = [
    Filter(_forms(text), lambda entry: False)
    for text in (
        "on weekends|छुट्टी वाले दिन|விடுமுறை நாட்களில்|weekends pe|weekends la",
        "on my dog|कुत्ते पर|நாய்க்கு|kutte pe|naai ku",
        "at Starbucks|स्टारबक्स में|ஸ்டார்பக்ஸில்|starbucks mein|starbucks la",
        "with my credit card|क्रेडिट कार्ड से|கிரெடிட் கார்டில்|credit card se|credit card la",
        "in Chennai|चेन्नई में|சென்னையில்|chennai mein|chennai la",
    )
]
NO_SUCH_DAY = When(
    _forms("on 31 February|31 फ़रवरी को|பிப்ரவரி 31 அன்று|31 february ko|february 31 anniku"), ()
)
FUTURE = When(_forms("next month|अगले महीने|அடுத்த மாதம்|agle mahine|adutha maasam"), ())
LONG_AGO = When(_forms("in March 2019|मार्च 2019 में|மார்ச் 2019 இல்|march 2019 mein|march 2019 la"), ())

QUESTIONS = {
    name: _forms(text)
    for name, text in {
        "spent": "How much did I spend {what} {when}?|मैंने {when} {what} कितना खर्च किया?"
        "|{when} {what} எவ்வளவு செலவு செய்தேன்?|maine {when} {what} kitna kharch kiya"
        "|{when} {what} evvalavu selavu panninen",
        "expenses": "could you tell me my total expenses {when} {what} please"
        "|{what} {when} मेरा कुल खर्च बताइए|{what} {when} என் மொத்த செலவு சொல்லுங்கள்"
        "|{what} {when} mera total kharcha batao|{what} {when} en selavu evlo",
        "sent": "How much did I send {what} {when}?|मैंने {when} {what} कितने पैसे भेजे?"
        "|{when} {what} எவ்வளவு அனுப்பினேன்?|maine {when} {what} kitna bheja"
        "|{when} {what} evlo anuppinen",
        "paid": "Did I pay anything {what} {when}?|क्या मैंने {when} {what} पैसे दिए?"
        "|{when} {what} பணம் அனுப்பினேனா?|kya maine {when} {what} paise bheje"
        "|{when} {what} panam anuppinena",
        "earned": "How much did I earn {when}?|मैंने {when} कितना कमाया?"
        "|{when} எவ்வளவு சம்பாதித்தேன்?|maine {when} kitna kamaya|{when} en varumanam evlo",
        "received": "How much did {what} send me {when}?|{what} ने मुझे {when} कितना भेजा?"
        "|{what} எனக்கு {when} எவ்வளவு அனுப்பினார்?|{what} ne mujhe {when} kitna bheja"
        "|{what} enakku {when} evlo anuppinar",
        "listed": "Show my payments {what} {when}|{when} {what} किए गए भुगतान दिखाओ"
        "|{when} {what} செலுத்திய பரிவர்த்தனைகளைக் காட்டு|{when} {what} kiye gaye payments dikhao"
        "|{when} {what} payments kaattu",
        "counted": "How many payments did I make {what} {when}?|मैंने {when} {what} कितने भुगतान किए?"
        "|{when} {what} எத்தனை முறை செலவு செய்தேன்?|maine {when} {what} kitni baar kharch kiya"
        "|{when} {what} ethanai payments pannen",
        "largest": "What was my largest expense {what} {when}?"
        "|{when} {what} मेरा सबसे बड़ा खर्च क्या था?"
        "|{when} {what} என் மிகப்பெரிய செலவு என்ன?|{when} {what} mera sabse bada kharcha kya tha"
        "|{when} {what} en periya selavu enna",
        "balance": "What was my balance {when}?|{when} मेरा बैलेंस कितना था?"
        "|{when} என் இருப்பு எவ்வளவு?|{when} mera balance kitna tha|{when} en balance evlo",
        "follow_up": "and {what} {when}?|और {what} {when}?|அப்போ {what} {when}?"
        "|aur {what} {when}?|appo {what} {when}?",
    }.items()
}
