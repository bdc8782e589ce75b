"""Agent 6: gives the explanation in the language asked for."""

from langgraph.runtime import Runtime

from agents.benefits.compose import compose
from agents.benefits.state import BenefitsState, Context
from agents.trace import Outcome
from services.language import Language, Text, _
from services.llm import Failure, LanguageModel, Prompt
from services.safety.card_numbers import hide_card_numbers
from services.safety.grounding import check_translation
from services.safety.promises import soften


def translate(state: BenefitsState, runtime: Runtime[Context]) -> Outcome:
    """Stored translations first. A model translates only what has none, beside the English."""
    language, english = state["language"], state["explanation"]
    top, model = state["ranked"][0], runtime.context.translator
    record = top.record
    asked = {"language": language, "id": record.id}
    if language is Language.ENGLISH:
        return Outcome({}, "English was asked for.", input=asked)

    if record.wording(language).description != record.description:
        stored = english.model_copy(update={"explanation": compose(record, language, top.worth)})
        output = {"explanation": stored.explanation}
        return Outcome({"explanation": stored}, "Used the stored translation.", asked, output)
    if model is None:
        return Outcome({}, "No stored translation, so English is shown.", input=asked)

    source = soften(hide_card_numbers(english.explanation))
    text = model.ask(_prompt(source, language), runtime.context.awaited)
    if isinstance(text, Failure):
        return Outcome({}, f"No machine translation: the model was {text}.", input=asked)
    if objection := check_translation(text, source, language):
        return Outcome(
            {"notices": [_("Machine translation failed its checks, so English is shown.")]},
            f"The machine translation was rejected: {objection}.",
            input=asked,
            output={"rejected_wording": hide_card_numbers(text), "reason": objection},
        )
    return Outcome(
        {
            "explanation": english.model_copy(update={"machine_translation": text}),
            "notices": [_machine_label(model)],
        },
        "The machine translation has the right script and figures, so it is shown too.",
        input=asked,
        output={"machine_translation": text},
    )


def _prompt(english: str, language: Language) -> Prompt:
    instructions = (
        f"Translate the user's text into {language.name.title()} ({language.own_name}). Keep "
        "every number, currency sign and name exactly. Reply with the translation only."
    )
    return Prompt(instructions, english, temperature=0.1, max_tokens=800)


def _machine_label(model: LanguageModel) -> Text:
    return _(
        "Machine translation by {model}. It may be wrong: the English is what counts.",
        model=model.name,
    )
