from services.language import Language


def detect_language(text: str) -> Language | None:
    return next((each for each in (Language.TAMIL, Language.HINDI) if each.share_of(text)), None)
