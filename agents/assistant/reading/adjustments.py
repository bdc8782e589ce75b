"""Tells "increase it to 1300" from "increase it by 300"."""

from agents.assistant.reading.sentence import Sentence
from agents.assistant.reading.vocabulary import phrases


def take_direction(sentence: Sentence) -> int:
    """1 or -1 if the amount is a difference from the present one, and 0 if it is the new amount."""
    whole = Sentence(sentence.text)
    up, down = (bool(whole.find(phrases("adjustments", way))) for way in ("up", "down"))
    if up == down:
        return 0
    figures = [at for at, word in enumerate(whole.words) if word[0].isdigit()]
    leading = {places.stop for places in whole.find(phrases("adjustments", "to"))}
    trailing = {places.start - 1 for places in whole.find(phrases("adjustments", "as"))}
    by = {places.stop for places in whole.find(phrases("adjustments", "by"))}
    # A currency's name, or the first word of a spelt-out number, may stand in between.
    near = {place for at in figures for place in (at - 1, at, at + 1)}
    is_target = near & (leading | trailing) if figures else leading and not by
    for name in ("up", "down", "to", "as", "by"):
        sentence.take(phrases("adjustments", name))
    return 0 if is_target else up - down
