def without_retracted(text: str) -> str:
    return text
