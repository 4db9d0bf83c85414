"""What each of a roster's columns holds, told from its heading and its cells together."""

from collections.abc import Sequence
from statistics import median

from msgspec import Struct

from tablecompanion.core.model.imports import UNDECIDED
from tablecompanion.core.model.pack import Pack
from tablecompanion.exchange import roster_attacks
from tablecompanion.exchange import roster_cells as cells
from tablecompanion.exchange import roster_columns as means
from tablecompanion.exchange.roster_columns import squeezed
from tablecompanion.exchange.roster_sides import kind_named, side_called

HIGHEST_MODIFIER = 10
USUAL_MODIFIER = 5
"""Few modifiers are higher than this, and few rolls or scores are as low."""
_EITHER_DAMAGE = ("damage", "dmg", "dam")
_TICKED = {"pc": means.IS_PLAYER, "player": means.IS_PLAYER}
_TICKED |= dict.fromkeys(["npc", "enemy", "monster"], means.IS_ENEMY)


class Guess(Struct):
    """`filled` are the column's cells that are not blank. `because` is a remark, unless the heading says it all."""

    heading: str
    filled: list[str]
    meaning: str
    because: str = ""
    could_be: tuple[str, ...] = ()

    @property
    def word(self) -> str:
        return squeezed(self.heading)

    @property
    def numbers(self) -> list[int]:
        return [number for number in map(cells.whole_in, self.filled) if number is not None]

    def read_as(self, meaning: str, because: str = "") -> None:
        self.meaning = meaning
        self.because = because


def guesses_for(pack: Pack, headings: list[str], rows: Sequence[list[str]]) -> list[Guess]:
    known = means.headings_in(pack)
    guesses = []
    for at, heading in enumerate(headings):
        column = [row[at][: cells.LONGEST] for row in rows if at < len(row)]
        filled = [cell.removeprefix("'") for cell in column if not cells.is_blank(cell)]
        guesses.append(Guess(" ".join(heading.split()), filled, means.meaning_of(heading, known)))
    if headings == [""]:
        guesses[0].read_as(means.NAME)
    elif not _is_exported(headings):
        _find_sides(pack, guesses)
        _find_modifiers(pack, guesses)
        _find_attacks(pack, guesses)
    _skip_row_numbers(guesses)
    _keep_one_of_each(pack, guesses)
    return guesses


def _is_exported(headings: list[str]) -> bool:
    """The app's own headings mean just what they say."""
    return headings[:3] == ["Name", "Kind", "Side"] and "Name for players" in headings and "Out" in headings


def _skip_row_numbers(guesses: list[Guess]) -> None:
    for at, guess in enumerate(guesses):
        is_unnamed = guess.word in ("", "unnamed0")  # pandas calls its row numbers "Unnamed: 0".
        holds_row_numbers = at == 0 and all(cell.isdigit() for cell in guess.filled)
        if is_unnamed and (holds_row_numbers or not guess.filled):
            guess.read_as(means.SKIP)


def _keep_one_of_each(pack: Pack, guesses: list[Guess]) -> None:
    """The first column to have a meaning keeps it, but the best heading for names wins wherever it stands."""

    def rank(guess: Guess) -> int:
        return next((at for at, words in enumerate(means.NAME_HEADINGS) if guess.word in words.split()), 0)

    taken = set()
    for guess in sorted(guesses, key=rank):
        if guess.meaning in taken and not means.can_repeat(pack, guess.meaning):
            guess.read_as(means.NOTE)
        taken.add(guess.meaning)


def _find_sides(pack: Pack, guesses: list[Guess]) -> None:
    for guess in guesses:
        is_yes_or_no = all(cell.casefold() in cells.TRUTH for cell in guess.filled)
        if guess.word in _TICKED and is_yes_or_no:
            guess.read_as(_TICKED[guess.word])
        elif guess.word == "type" and not all(kind_named(pack, cell) for cell in guess.filled):
            guess.read_as(means.NOTE)  # These are types such as "undead", and not the game's kinds.
        elif guess.word == "hidden" and not is_yes_or_no:
            guess.read_as(means.NOTE)
        elif guess.word == "hidden" and "hidden" in pack.conditions:
            guess.because = f"{guess.heading} is read as secret from the players, and not as the condition"
    if any(guess.meaning in (means.SIDE, means.KIND, means.IS_PLAYER, means.IS_ENEMY) for guess in guesses):
        return
    has_two_names = sum(guess.meaning == means.NAME for guess in guesses) > 1
    for guess in guesses:
        is_spare = guess.meaning == means.NOTE or (guess.word in _TICKED and has_two_names)
        if is_spare and guess.filled and all(map(side_called, guess.filled)):
            guess.read_as(means.SIDE, f"{guess.heading or 'A column with no heading'} is read as the side")
            return


def _find_modifiers(pack: Pack, guesses: list[Guess]) -> None:
    """A spreadsheet drops the plus of +4, so the scores are judged together, and by their size too."""
    scores = [guess for guess in guesses if means.modifier_formula(pack, guess.meaning) and guess.numbers]
    are_modifiers = bool(scores) and _are_modifiers(pack, scores)
    for guess in scores:
        all_signed = all(cells.is_signed(cell) or cell == "0" for cell in guess.filled) and any(guess.numbers)
        if are_modifiers or all_signed:
            guess.read_as(means.MODIFIER_OF + guess.meaning)
    for guess in guesses:
        bonus = means.bonus_for(pack, guess.meaning)
        if not bonus or not guess.numbers or any(other.meaning == bonus for other in guesses):
            continue
        if _are_bonuses(guess, are_modifiers):
            guess.read_as(bonus, f"{guess.heading} is read as a bonus to the roll, and not as its result")
        elif min(guess.numbers) < 0 or any(other.meaning == "cr" for other in guesses):
            guess.because = f"{guess.heading} is read as the result of the roll, and not as a bonus to it"


def _are_modifiers(pack: Pack, scores: list[Guess]) -> bool:
    written = [cell for guess in scores for cell in guess.filled]
    if any(map(cells.is_signed, written)):
        return not _has_high_unsigned(written)
    ordinary = pack.values[scores[0].meaning].default
    highest = max(number for guess in scores for number in guess.numbers)
    return isinstance(ordinary, int) and highest <= ordinary // 2


def _has_high_unsigned(written: list[str]) -> bool:
    return any((cells.whole_in(cell) or 0) > HIGHEST_MODIFIER for cell in written if not cells.is_signed(cell))


def _are_bonuses(guess: Guess, scores_are_modifiers: bool) -> bool:
    numbers = guess.numbers
    has_plus = any(cells.plain(cell).startswith("+") for cell in guess.filled)
    if has_plus or scores_are_modifiers:
        return not _has_high_unsigned(guess.filled)
    if min(numbers) < 0:
        return median(numbers) <= USUAL_MODIFIER
    return len(numbers) > 2 and max(numbers) <= USUAL_MODIFIER


def _find_attacks(pack: Pack, guesses: list[Guess]) -> None:
    if not means.attack_rolls(pack):
        return
    for guess in guesses:
        _tell_attack_from_number(guess)
    others = {guess.meaning for guess in guesses if guess.filled and guess.word not in _EITHER_DAMAGE}
    for guess in guesses:
        if guess.word in _EITHER_DAMAGE and guess.filled:
            _tell_dealt_from_taken(pack, guess, others)


def _tell_dealt_from_taken(pack: Pack, guess: Guess, others: set[str]) -> None:
    """Damage is what an attack deals, or what has been taken. Unless its cells or the other columns show which, ask."""
    taken = means.damage_taken_in(pack)
    has_dice = any(map(roster_attacks.has_dice, guess.filled))
    has_figures = any(map(cells.has_digit, guess.filled))
    is_dealt = has_dice or not has_figures or taken in others
    is_taken = bool(others & {means.ATTACK_DAMAGE, "weapon"}) or set(guess.filled) == {"0"}
    # Where the game itself calls its wounds Damage, a To hit column is not enough to go by.
    goes_with_to_hit = means.TO_HIT in others and taken not in pack.values
    if is_taken and not is_dealt:
        guess.read_as(taken, f"{guess.heading} is read as the damage already taken")
    elif is_dealt or goes_with_to_hit:
        guess.read_as(means.ATTACK_DAMAGE, f"{guess.heading} is read as what an attack deals")
    else:
        guess.read_as(UNDECIDED)
        guess.could_be = (taken, means.ATTACK_DAMAGE)


def _tell_attack_from_number(guess: Guess) -> None:
    """Attack may hold a name or a bonus, Attacks a number or a list, and Weapon a name or dice."""
    if not guess.filled:
        return
    are_numbers = len(guess.numbers) == len(guess.filled)
    are_amounts = all(cells.dice_in(cell) or cell.isdigit() for cell in guess.filled)
    is_signed = any(map(cells.is_signed, guess.filled))
    if (guess.meaning == means.ATTACK and are_numbers) or (guess.meaning == "attacks" and is_signed):
        guess.read_as(means.TO_HIT, f"{guess.heading} is read as the bonus to hit")
    elif (guess.meaning == "attacks" and not guess.numbers) or (guess.meaning == "weapon" and not are_amounts):
        guess.read_as(means.ATTACK)
