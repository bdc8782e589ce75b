"""Reads a message in the light of the last one: a new request, a follow-up or an answer."""

from dataclasses import replace

import regex

from agents.advisor.consultation import Consultation, Goal, Intent
from agents.advisor.limits import Limits
from agents.advisor.parsing.answers import ParsedAnswers, denies_a_salary, parse_answers
from agents.advisor.parsing.marks import marks_in
from agents.advisor.parsing.request import Request
from agents.advisor.profile import Slot
from services.text.words import spaced_words, words

_POINTING = frozenset(
    words(
        "it them these those this that either "
        "इसके इसका इनकी इनके इनमें इन्हें उनकी उनके ये inki inke iske "
        "இதற்கு இவற்றை இவற்றில் இவற்றுக்கு அவற்றை அதற்கு"
    )
)
_FOLLOW_UPS = ("what about ", "how about ", "and ", "और ", "aur ", "அப்படியானால் ", "அப்போ ")
_IT_OFF = regex.compile(r"(?:please )?(?:turn|switch) (?:(?:it|that) off|off)(?: please)?")
_SHORT_CORRECTION_WORDS = 5
_FOLLOW_UP_WORDS = 6


def follows_up(text: str, request: Request, consultation: Consultation) -> bool:
    """Whether the message only gives the last request a subject, as "and a loan?" does."""
    said = words(text)
    if not consultation.goal or request.intent not in (None, "explore"):
        return False
    invited = consultation.asked == "product_type" or " ".join(said).startswith(_FOLLOW_UPS)
    return invited and len(said) <= _FOLLOW_UP_WORDS


def parse_in_context(text: str, request: Request, consultation: Consultation) -> ParsedAnswers:
    """A bare "sorry, 25000" corrects the last answer. "Compare the top 3" answers nothing."""
    if consultation.profile.shariah_only and _IT_OFF.fullmatch(spaced_words(text)):
        return ParsedAnswers({"shariah_only": False}, shariah="off")
    slot = consultation.slot_asked
    is_request = request.intent or request.has_subject
    if not (slot or is_request) and len(words(text)) <= _SHORT_CORRECTION_WORDS:
        slot = _slot_meant(text, consultation)
    parsed = parse_answers(text, slot, consultation.profile)
    is_new = request.intent in ("compare", "explain") or (request.intent and request.types)
    if is_new and not (parsed.refuses or parsed.asks_why):
        parsed = parse_answers(text, None, consultation.profile)
    if "employment_type" not in parsed.values and denies_a_salary(text):
        work = consultation.profile.employment_type
        denied = {"not_salaried": True, "employment_type": None if work == "salaried" else work}
        return replace(parsed, values=parsed.values | denied)
    return parsed


def _slot_meant(text: str, consultation: Consultation) -> Slot | None:
    """With no question open, a figure corrects the last one or gives what the request lacks."""
    goal, known = consultation.goal, consultation.advised
    slots: list[Slot | None] = [consultation.answered]
    if goal and goal.intent == "eligibility":
        slots += [slot for slot in ("age", "income_monthly") if not known.knows(slot)]
    elif goal and goal.places_money:
        slots.append("deposit")
    fitting = (slot for slot in slots if slot in parse_answers(text, slot, known).values)
    return next(fitting, consultation.answered)


def says_something(parsed: ParsedAnswers) -> bool:
    doubts = parsed.impossible or parsed.unclear
    return bool(parsed.values or doubts or parsed.asks_why or parsed.refuses or parsed.shariah)


def goal_of(
    text: str,
    request: Request,
    parsed: ParsedAnswers,
    named: tuple[str, ...],
    hint: Intent | None,
    consultation: Consultation,
    limits: Limits,
    *,
    qualifies: bool,
) -> Goal:
    last = consultation.goal
    new = Goal(
        intent=request.intent or hint or (last.intent if last else "explore"),
        category=request.category,
        types=request.types,
        named=named,
        islamic=request.islamic and not parsed.shariah,
        wishes=tuple(sorted(request.wishes)),
        limits=limits,
        saving=request.saving,
    )
    # "Not FD", "for 2 years" and "the lowest fee" narrow the last request.
    narrows = qualifies or (new.wishes and words(text)[:1] != ["which"])
    if (
        last
        and narrows
        and not new.has_subject
        and request.intent in (None, "explore", last.intent)
    ):
        narrower = {
            "limits": last.limits.and_also(limits),
            "wishes": new.wishes or last.wishes,
            "islamic": (new.islamic or last.islamic) and parsed.shariah != "off",
        }
        return last.model_copy(update=narrower)
    if last and last.islamic and parsed.shariah == "off":
        last = last.model_copy(update={"islamic": False})
    if last and _carries_on(new, request, parsed, hint, consultation):
        return last.model_copy(update={"limits": last.limits.and_also(limits)}) if limits else last
    if last and new.has_subject and follows_up(text, request, consultation):
        islamic = new.islamic or (last.islamic and not parsed.shariah)
        return new.model_copy(update={"intent": last.intent, "islamic": islamic})
    if not (request.intent or new.has_subject or limits) and says_something(parsed):
        about_the_person = parsed.values.keys() - {"shariah_only"} or parsed.impossible
        return new.model_copy(update={"intent": "eligibility" if about_the_person else "explore"})
    # "Which is best?" is about the last list. "Which products can I get?" is not.
    cues = {mark.kind for mark in marks_in(text, "request")}
    opens_so = words(text)[:2] in (["which", "is"], ["which", "one"], ["which", "has"])
    picks = opens_so or ("best" in cues and "anything" not in cues)
    if picks and consultation.shown and new.intent == "explore" and not new.has_subject:
        new = new.model_copy(update={"intent": "compare"})
    # So is "am I eligible?", unlike "what am I eligible for?".
    applies = new.intent == "eligibility" and "anything" not in cues and last and last.has_subject
    points_back = new.intent == "compare" or applies or not _POINTING.isdisjoint(words(text))
    if last and points_back and not new.has_subject and new.intent != "explain":
        kept = {
            "intent": new.intent,
            "wishes": new.wishes or last.wishes,
            "limits": last.limits.and_also(limits),
        }
        shown = {} if last.has_subject else {"named": consultation.shown[:3]}
        return last.model_copy(update=kept | shown | {"islamic": new.islamic or last.islamic})
    return new


def _carries_on(
    new: Goal,
    request: Request,
    parsed: ParsedAnswers,
    hint: Intent | None,
    consultation: Consultation,
) -> bool:
    """Whether the message only adds to the profile, so that the last request still stands."""
    if consultation.asked and (parsed.asks_why or parsed.refuses) and not (new.types or new.named):
        return True
    if not says_something(parsed):
        return not (request.intent or hint or new.has_subject or new.islamic)
    # "I can deposit 2 lakh" names a category, and is an answer all the same.
    if consultation.asked == "deposit" and "deposit" in parsed.values:
        return True
    of_the_deposit = "deposit" in parsed.values and not (new.types or new.named or request.intent)
    adds_no_subject = of_the_deposit or not new.has_subject
    return adds_no_subject and request.intent in (None, "explore")
