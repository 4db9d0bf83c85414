"""How many attacks a Multiattack makes."""

from tablecompanion.exchange.dnd5e.wording import COUNT, count_of, pattern, sentences

_MAKES = pattern(r"\b(?:makes?|can make) (?:either )?")
_ATTACKS_TWICE = pattern(rf"\battacks (twice|{COUNT}(?= times))")
_ALTERNATIVE = pattern(rf",? or (?=(?:it|he|she|they|makes?|uses?|casts?|{COUNT})\b)")
_DETAILS = pattern(r"[:;(]|-(?=\s|one\b|two\b)|\b(?:only one|one of which|each of which|using|if)\b")
_ASIDE = pattern(r" ?\([^()]{0,80}\)")
_GROUP = pattern(rf"(?:^|, |\band (?:makes )?)({COUNT}) (?:(?:[\w'/-]{{1,20}},? ){{0,6}}?attacks?\b|with\b)")
_VARIES = pattern(r"\b(?:as many|number of|if|instead|alternatively|uses?|casts?|replace)\b|[0-9]d[0-9]")


def read(text: str) -> tuple[int, bool]:
    """The number in its first routine, or 0 if that is no plain number; and whether the text says no more than that."""
    is_whole = not (_VARIES.search(text) or _ALTERNATIVE.search(text))
    for sentence in sentences(_ASIDE.sub("", text)):  # An attack's name can carry one, such as its form.
        if makes := _MAKES.search(sentence):
            routine = _ALTERNATIVE.split(_DETAILS.split(sentence[makes.end() :])[0])[0]
            if count := sum(map(count_of, _GROUP.findall(routine))):
                return count, is_whole
        if twice := _ATTACKS_TWICE.search(sentence):
            return count_of(twice[1]), is_whole
    return 0, False
