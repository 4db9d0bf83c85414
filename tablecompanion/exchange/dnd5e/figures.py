"""An action whose file gives both figures and text. Its program would roll the figures, so they win."""

from msgspec.structs import replace

from tablecompanion.core.model.state import FREE, Ability
from tablecompanion.exchange.dnd5e.actions import Reading
from tablecompanion.exchange.dnd5e.wording import pattern

_HALF = pattern(r"\bhalf (?!its|their)")


def laid_over(reading: Reading, figures: Ability, text: str) -> Reading:
    """The text adds what figures cannot say, such as conditions and when they end."""
    if not reading.abilities:
        return Reading([figures], reading.is_whole)
    written, *others = reading.abilities
    if written.roll != figures.roll and {written.roll, figures.roll} != {"melee", "ranged"}:
        return Reading([figures], is_whole=False, remarks=[_disagreement(figures, written)])
    merged = replace(
        written,
        roll=figures.roll,
        bonus=figures.bonus,
        against=figures.against,
        damage=_typed(figures.damage, written.damage) or written.damage,
        # Foundry marks every save that it has converted from an older version as being for half.
        half=written.half or (figures.half and bool(_HALF.search(text))),
        heals=figures.heals,
        reach=written.reach or figures.reach,
        concentration=figures.concentration,
    )
    remarks = list(reading.remarks)
    if _numbers(written) != _numbers(merged):
        remarks.append(_disagreement(merged, written))
    others = [replace(each, bonus=figures.bonus) if each.cost != FREE else each for each in others]
    return Reading([merged, *others], reading.is_whole, remarks)


def _typed(damage: str, written: str) -> str:
    """Where the figures have no type of damage, the text's is better than none."""
    words, written_words = damage.split(), written.split()
    if len(words) != len(written_words):
        return damage
    return " ".join(other if word == "untyped" else word for word, other in zip(words, written_words, strict=True))


def _disagreement(used: Ability, written: Ability) -> str:
    return f"{used.name} uses the file's figures ({_numbers(used)}), where its text reads as {_numbers(written)}"


def _numbers(ability: Ability) -> str:
    test = ""
    if ability.against is not None:
        test = f"DC {ability.against} {ability.roll[:3].capitalize()}"
    elif ability.roll:
        test = f"{ability.bonus:+}"
    return ", ".join(filter(None, [test, ability.damage, ability.heals]))
