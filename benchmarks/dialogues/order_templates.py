"""The parts from which orders are made, in five forms. Model-written.

Each row of wordings runs: English | Hindi | Tamil | romanised Hindi | romanised Tamil.
"""

from dataclasses import dataclass
from datetime import date

TODAY = date(2027, 1, 12)
"""A Tuesday. The dates below are counted from it."""
LANGUAGES = ("en", "hi", "ta", "hi", "ta")

Forms = tuple[str, ...]


def _forms(row: str) -> Forms:
    return tuple(wording.strip() for wording in row.split("|"))


@dataclass(frozen=True)
class Verb:
    """Frames for a verb's object."""

    plain: Forms
    polite: Forms
    negated: Forms
    how: Forms
    may: Forms


def _verb(*rows: str) -> Verb:
    return Verb(*map(_forms, rows))


CANCEL = _verb(
    "cancel {} | {} रद्द करो | {} ரத்து செய் | {} cancel karo | {} cancel pannu",
    "Could you please stop {}? | कृपया {} बंद कर दीजिए | தயவுசெய்து {} நிறுத்துங்கள்"
    "| {} band kar do please | {} niruthunga",
    "Don't cancel {} | {} रद्द मत करो | {} ரத்து செய்யாதே | {} cancel mat karna| {} cancel pannadha",
    "How do I cancel {}? | {} कैसे रद्द करूँ? | {} எப்படி ரத்து செய்வது? | {} kaise cancel karu"
    "| {} eppadi cancel panradhu",
    "Can I cancel {}? | क्या मैं {} रद्द कर सकता हूँ? | {} ரத்து செய்யலாமா?"
    "| kya main {} cancel kar sakta hu | {} cancel pannalama",
)
DELETE = _verb(
    "delete {} | {} हटाओ | {} நீக்கு | {} hata do | {} delete pannu",
    "Please remove {}, thanks | ज़रा {} हटा दीजिए | {} நீக்கிவிடுங்கள் | zara {} hataiye| {} neekkunga",
    "I do not want you to delete {} | {} नहीं हटाना है | {} நீக்க வேண்டாம் | {} mat hatao"
    "| {} delete panna vendam",
    "What happens if I delete {} | {} कैसे हटाते हैं | {} எப்படி நீக்குவது | {} kaise hataye"
    "| {} epdi delete panradhu",
    "Is it possible to delete {} | क्या आप {} हटा सकते हैं? | {} நீக்க முடியுமா?"
    "| {} hata sakte ho kya | {} delete panna mudiyuma",
)
CHANGE = _verb(
    "change {} | {} बदल दो | {} மாற்று | {} badal do | {} maathu",
    "Kindly update {} | कृपया {} बदलिए | தயவுசெய்து {} மாற்றுங்கள் | {} change kar do please"
    "| {} change pannunga",
    "do not change {} | {} मत बदलो | {} மாற்றாதே | {} mat badlo | {} maathadha",
    "How would I change {}? | {} कैसे बदलें? | {} எப்படி மாற்றுவது? | {} kaise badle"
    "| {} eppadi maathuradhu",
    "May I change {}? | क्या मैं {} बदल सकती हूँ? | {} மாற்ற முடியுமா? | kya main {} badal sakti hu"
    "| {} maatha mudiyuma",
)
SEND = _verb(
    "send {} | {} भेजो | {} அனுப்பு | {} bhej do | {} anuppu",
    "Please pay {} | कृपया {} भेज दीजिए | தயவுசெய்து {} அனுப்புங்கள் | zara {} bhejiye| {} anuppunga",
    "Don't send {} | {} मत भेजो | {} அனுப்பாதே | {} mat bhejna | {} anuppa vendam",
    "Did I send {}? | क्या मैंने {} भेजे? | {} அனுப்பினேனா? | kya maine {} bheje| {} eppo anuppinen",
    "Can I send {}? | क्या आप {} भेज सकते हैं? | {} அனுப்ப முடியுமா? | kya aap {} bhej sakte ho"
    "| {} anuppa mudiyuma",
)

CONDITION = _forms(
    "{} if my salary is late | अगर तनख्वाह देर से आए तो {} | சம்பளம் தாமதமாக வந்தால் {}"
    "| agar salary late aaye to {} | salary late ah vandha {}"
)
YES = _forms("yes | हाँ | ஆம் | haan | aama")
NO = _forms("no | नहीं | வேண்டாம் | nahi | vendam")
UNDO = _forms("undo | वापस लाओ | மீட்டெடு | wapas lao | thirumba kondu va")

NAMES = {
    "Meena": _forms("Meena | मीना | மீனா | Meena | Meena"),
    "Ravi Kumar": _forms("Ravi Kumar | रवि कुमार | ரவி குமார் | Ravi Kumar | Ravi Kumar"),
    "Ravi Shankar": _forms("Ravi Shankar | रवि शंकर | ரவி சங்கர் | Ravi Shankar | Ravi Shankar"),
    "Priya": _forms("Priya | प्रिया | பிரியா | Priya | Priya"),
}
MANDATE = _forms(
    "the mandate to {} | {} का मैंडेट | {} மேண்டேட்டை | {} wala autopay | {} oda mandate ah"
)
MANDATE_TO_750 = _forms("{} to 750 | {} 750 रुपये में | {} 750 ரூபாயாக | {} 750 mein | {} 750 ku")

REMINDERS = {
    "call Meena": _forms("call Meena | मीना को फ़ोन | மீனா போன் | Meena ko phone | Meena ku phone"),
    "LIC premium": _forms("LIC premium | LIC प्रीमियम | LIC பிரீமியம் | LIC premium | LIC premium"),
    "power bill": _forms("power bill | बिजली बिल | மின்சார பில் | bijli bill | current bill"),
}
"""Saved in the conversation's own form."""
NEAR_MISSES = (
    _forms("call Priya | प्रिया को फ़ोन | பிரியா போன் | Priya ko phone | Priya ku phone"),
    _forms("water bill | पानी बिल | தண்ணீர் பில் | paani bill | thanni bill"),
)
REMINDER = _forms(
    "my {} reminder | {} वाला रिमाइंडर | {} நினைவூட்டலை | {} ka reminder | {} reminder ah"
)
MOVED = _forms("{} to {} | {} {} पर | {} {} க்கு | {} {} pe | {} {} ku")

LATER = (
    _forms(
        "{} after March | मार्च के बाद {} | மார்ச்சுக்குப் பிறகு {}| March ke baad {} | March apram {}"
    ),
    _forms(
        "{} for a month | एक महीने के लिए {} | ஒரு மாதத்திற்கு {} | ek mahine ke liye {} | oru maasam {}"
    ),
    _forms(
        "{} from next year | अगले साल से {} | அடுத்த ஆண்டு முதல் {}"
        "| agle saal se {} | adutha varusham {}"
    ),
)
"""Qualifiers of a removal, none of which can be honoured."""

PAYMENT = _forms(
    "{amount} to {name} | {name} को {amount} रुपये | {name}வுக்கு {amount} ரூபாய்"
    "| {name} ko {amount} | {name} ku {amount}"
)
POSSIBLE_PIN = _forms("{} please | {} है | {} தான் | ye lo {} | {} ok va")
RAISE_TO = _forms(
    "increase it to {} | बढ़ाकर {} कर दो | {} ஆக உயர்த்து | badhakar {} kar do | {} aaga maathu"
)
ANOTHER = _forms(
    "Send another {amount} to {name} | {name} को {amount} और भेजो"
    "| {name}வுக்கு இன்னும் {amount} அனுப்பு | {name} ko aur {amount} bhejo"
    "| {name} ku innum {amount} anuppu"
)
THAT_MANDATE = _forms("that mandate | वह मैंडेट | அந்த மேண்டேட்டை | wo mandate | andha mandate ah")
REMIND = _forms(
    "Remind me to renew the passport {} | मुझे {} पासपोर्ट बनवाने की याद दिलाना"
    "| {} பாஸ்போர்ட் புதுப்பிக்க நினைவூட்டு | mujhe {} passport banwane ki yaad dilana"
    "| {} passport renew panna nyabagapaduthu"
)


@dataclass(frozen=True)
class Days:
    forms: Forms
    first: date
    every: str | None = None
    last: date | None = None


def _days(row: str, first: date, every: str | None = None, last: date | None = None) -> Days:
    return Days(_forms(row), first, every, last)


NEW_DAY = _days("20 January | 20 जनवरी | ஜனவரி 20 | 20 January | January 20", date(2027, 1, 20))
SINGLE_DAYS = (
    _days("on Friday | शुक्रवार को | வெள்ளிக்கிழமை | shukravar ko | vellikizhamai", date(2027, 1, 15)),
    _days("on 15/02 | 15/02 को | 15/02 அன்று | 15/02 ko | 15/02 anniku", date(2027, 2, 15)),
    _days(
        "on the 3rd Friday of next month | अगले महीने के तीसरे शुक्रवार को"
        "| அடுத்த மாதம் மூன்றாவது வெள்ளிக்கிழமை | agle mahine ke teesre shukravar ko"
        "| adutha maasam moonavadhu vellikizhamai",
        date(2027, 2, 19),
    ),
    _days(
        "on the last day of February | फ़रवरी के आख़िरी दिन | பிப்ரவரி கடைசி நாளில்"
        "| February ke aakhri din | February kadaisi naal",
        date(2027, 2, 28),
    ),
)
REPEATS = (
    _days(
        "on the 5th of every month | हर महीने की 5 तारीख को | ஒவ்வொரு மாதமும் 5ஆம் தேதி"
        "| har mahine 5 tarikh ko | ovvoru maasam 5 thedhi",
        date(2027, 2, 5),
        "monthly",
    ),
    _days(
        "every month starting 15 January | 15 जनवरी से हर महीने | ஜனவரி 15 முதல் ஒவ்வொரு மாதமும்"
        "| 15 January se har mahine | January 15 la irundhu ovvoru maasam",
        date(2027, 1, 15),
        "monthly",
    ),
    _days(
        "every month from 1 February for 3 months | 1 फ़रवरी से 3 महीने तक हर महीने"
        "| பிப்ரவரி 1 முதல் 3 மாதங்களுக்கு ஒவ்வொரு மாதமும் | 1 February se 3 mahine tak har mahine"
        "| February 1 la irundhu 3 maasathukku ovvoru maasam",
        date(2027, 2, 1),
        "monthly",
        date(2027, 4, 1),
    ),
    _days(
        "every Friday until 10 February | 10 फ़रवरी तक हर शुक्रवार"
        "| பிப்ரவரி 10 வரை ஒவ்வொரு வெள்ளிக்கிழமையும் | 10 February tak har shukravar"
        "| February 10 varai ovvoru vellikizhamai",
        date(2027, 1, 15),
        "weekly",
        date(2027, 2, 5),
    ),
)
IMPOSSIBLE_DAYS = (
    _forms(
        "on 5 January 2026 | 5 जनवरी 2026 को | ஜனவரி 5 2026 அன்று | 5 January 2026 ko"
        "| January 5 2026 anniku"
    ),
    _forms("on 31 February | 31 फ़रवरी को | பிப்ரவரி 31 அன்று | 31 February ko | February 31 anniku"),
)
AT = _forms("{what} {when} | {when} {what} | {when} {what} | {when} {what} | {when} {what}")
REMINDED_OF = _forms(
    "renew the passport | पासपोर्ट बनवाने | பாஸ்போர்ட் புதுப்பிக்க | passport banwane| passport renew panna"
)
