"""An ability in words: in full for its sheet and its form, and in brief for its button."""

import re

from tablecompanion.core.base.dice import Dice
from tablecompanion.core.base.words import capital, counted, listed
from tablecompanion.core.derived.abilities import counter_of, is_attack, is_destroyed, user_rolls, uses_left
from tablecompanion.core.derived.budget import cost_of_ability
from tablecompanion.core.derived.ends import parse_end, save_name, span_words
from tablecompanion.core.derived.odds import edge_words, signed_dice
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.damage import damage_options
from tablecompanion.core.model.effects import Adjust, Apply, Effect, Remind, Restore, RunProcedure, Say, Tag
from tablecompanion.core.model.fields import shown
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Ability, Occasion, Restoring, Rider
from tablecompanion.core.views.condition_text import PackTerms

OCCASIONS: dict[Occasion, str] = {
    "hit": "On a hit",
    "crit": "On a crit",
    "miss": "On a miss",
    "fail": "On a failure",
    "pass": "On a pass",
    "use": "On use",
}
_BY_ACTION: dict[Restoring, str] = {"long-rest": "a long rest", "short-rest": "a short rest", "reload": "reloading"}
_BY_ITSELF: dict[Restoring, str] = {
    "turn": "the start of its turn",
    "round": "a new round",
    "scene": "the end of the scene",
    "never": "nothing",
}
_PARTIES = {"bearer": "its", "source": "the user's"}
_PLAIN_ENDS = {"turn": "this turn ends", "round": "this round ends", "scene": "the scene ends"}
_SOFTENS = {"half": "It halves the hit just taken", "all": "It cancels the hit just taken"}
MOST_PIPS = 5
_NEXT_PART = re.compile(r"(?<=[a-z]{2}) +(?=[0-9]|d[0-9])")
_DICE = re.compile(r"[0-9]*d[0-9]+(?:[+-][0-9]+)?|[0-9]+")


def restorers(pack: Pack) -> dict[Restoring, str]:
    """What can bring uses back in this game, in the game's words."""
    found: dict[Restoring, str] = {}
    for kind, words in _BY_ACTION.items():
        names = [
            action.name
            for action in pack.actions.values()
            if any(isinstance(each, RunProcedure) and kind in each.words for each in action.effects)
        ]
        if names:
            found[kind] = words if kind == "reload" else listed(names, "or")
    return found | _BY_ITSELF


def cost_name(pack: Pack, cost: str) -> str:
    return pack.costs[cost].name if cost in pack.costs else ""


def bonus_words(ability: Ability) -> str:
    bonus = Dice(ability.bonus_dice.pools, ability.bonus + ability.bonus_dice.flat)
    return signed_dice(bonus) if bonus != Dice() else ""


def _save(pack: Pack, roll: str, against: int | None) -> str:
    return save_name(pack, roll) if against is None else f"{save_name(pack, roll)} ({against})"


def _test(pack: Pack, ability: Ability) -> str:
    spec = pack.rolls[ability.roll]
    words = [
        spec.name if user_rolls(pack, ability) else _save(pack, ability.roll, ability.against),
        bonus_words(ability),
    ]
    if ability.edge:
        words.append(f"+{edge_words(ability.edge, pack.dice)}")
    for key, field in pack.roll_options.items():
        if (value := ability.options.get(key, field.default)) != field.default:
            words.append(field.name if field.type == "flag" else f"{field.name} {shown(field, value)}")
    return ", ".join(filter(None, words))


def _damage(pack: Pack, ability: Ability) -> str:
    words = [f"{_NEXT_PART.sub(' plus ', ability.damage.strip())} damage"]
    words += [option.name for key, option in damage_options(pack).items() if ability.options.get(key)]
    if len(ability.variable) > 1:
        words.append(f"as {listed(ability.variable, 'or')}")
    if ability.half and ability.roll:
        words.append(f"half on a {'miss' if is_attack(pack, ability) else 'pass'}")
    if ability.unresisted:
        words.append(f"and the {listed(ability.unresisted)} passes resistance")
    return ", ".join(words)


def until_words(pack: Pack, text: str) -> str:
    """A rider's end, as the rest of a sentence that starts with "until"."""
    end = parse_end(text, lambda party: party, pack.round_seconds)
    parts = []
    if end.save:
        save = _save(pack, end.save.roll, end.save.against) if end.save.roll in pack.rolls else "save"
        parts.append(f"it passes the {save} at the end of a turn")
    for tether in end.tethers:
        holder = "the user" if tether.who == "source" else "it"
        parts.append(f"{holder} loses {PackTerms(pack).conditions([tether.condition])}")
    if end.kind == "time":
        parts.append(f"{span_words(end.at, pack.round_seconds)} later")
    elif end.kind in _PLAIN_ENDS:
        parts.append(_PLAIN_ENDS[end.kind])
    elif end.anchor:
        turn = "next turn" if end.turns == 1 else f"turn, {end.turns} turns on"
        parts.append(f"the {end.kind} of {_PARTIES.get(end.anchor, 'its')} {turn}")
    return ", or ".join(parts) or "it is cleared"


def _needs_a_formula(effect: Effect) -> bool:
    return isinstance(effect, Restore) and isinstance(effect.amount, str) and "(" in effect.amount


def rider_words(pack: Pack, rider: Rider) -> str:
    effect = rider.effect
    if isinstance(effect, Remind | Say):
        said = effect.text.replace("{name}", "the user").replace("{target_name}", "the target")
        unless = (
            f", unless it passes a further {_save(pack, rider.save, rider.against)}" if rider.save in pack.rolls else ""
        )
        return f"{OCCASIONS[rider.when]}, {said.rstrip('.')}{unless}"
    deed = effect.deed(PackTerms(pack))
    if isinstance(effect, Adjust) and (step := re.fullmatch(rf"{effect.value} ([+-]) ([0-9]+)", str(effect.to))):
        deed = f"{'gains' if step[1] == '+' else 'loses'} {step[2]} {pack.values[effect.value].name}"
    if not deed or _needs_a_formula(effect):
        return ""  # Its own text says it better.
    if isinstance(effect, Apply) and effect.count != 1:
        deed += f" ×{effect.count}"
    if isinstance(effect, Apply | Tag) and effect.until:
        deed += f" until {until_words(pack, effect.until)}"
    words = f"{OCCASIONS[rider.when]}, the {'target' if effect.on == 'target' else 'user'} {deed}"
    if rider.save in pack.rolls:
        words += f", unless the target passes a further {_save(pack, rider.save, rider.against)}"
    return words


def _limit(pack: Pack, ability: Ability) -> str:
    if ability.recharge:
        return f"Recharge {ability.recharge}+"
    if not ability.uses:
        return ""
    if ability.restored == "never":
        return f"{counted(ability.uses, 'use')}, never restored"
    return f"{counted(ability.uses, 'use')}, restored by {restorers(pack).get(ability.restored, 'hand')}"


def _softening(pack: Pack, ability: Ability) -> str:
    words = _SOFTENS.get(ability.softens, "")
    if words and ability.guards:
        return f"{words}, if {ability.guards:+} {pack.dice.goal} makes it miss"
    return words


def sentence(pack: Pack, ability: Ability, cost: str = "") -> str:
    """All that the app will do with it. Its `text` is the GM's own, and is not part of this."""
    lead = [cost_name(pack, ability.cost or cost), ability.reach.strip()]
    if ability.adds_to:
        lead = ["An extra for a hit, to tick on its sheet"]
    if ability.attacks > 1:
        lead.append(f"{ability.attacks} attacks")
    lead.append({"self": "on itself", "one": "one target"}.get(ability.targets, ""))
    parts = [", ".join(filter(None, lead))]
    if ability.trigger.strip():
        parts.append(f"Trigger: {ability.trigger.strip().rstrip('.')}")
    if ability.roll in pack.rolls:
        parts.append(_test(pack, ability))
    if ability.damage.strip():
        parts.append(_damage(pack, ability))
    if ability.converts:
        parts.append(f"The hit's {listed(ability.converts)} damage takes the same type")
    if ability.needs in pack.conditions:
        parts.append(f"It needs {pack.conditions[ability.needs].name}")
    if ability.heals:
        parts.append(f"It heals {ability.heals}")
    parts.append(_softening(pack, ability))
    parts += [rider_words(pack, each) for each in ability.riders]
    if ability.brings:
        parts.append(f"It brings {listed(each.name for each in ability.brings)}")
    if ability.expends_user:
        parts.append("Its user is then gone")
    if ability.concentration:
        parts.append("It takes concentration")
    parts.append(_limit(pack, ability))
    if ability.rolled_uses:
        parts.append(f"Its uses are then {ability.rolled_uses}")
    return " ".join(f"{capital(each)}." for each in parts if each)


def in_full(pack: Pack, ability: Ability) -> str:
    """Its sentence and its text. An imported text that already gives the same figures needs only its limit added."""
    if not _text_has_the_figures(pack, ability):
        return f"{sentence(pack, ability)} {ability.text}"
    limit = _limit(pack, ability)
    return f"{limit}. {ability.text}" if limit else ability.text


def _text_has_the_figures(pack: Pack, ability: Ability) -> bool:
    if ability.roll not in pack.rolls:
        return False
    text = re.sub(r" ?([+-]) ?", r"\1", re.sub("[−–]", "-", ability.text.lower()))
    if user_rolls(pack, ability):
        number, words = f"{ability.bonus:+}", ["attack"]
    else:
        number, words = str(ability.against), ["sav", pack.rolls[ability.roll].name.lower().partition(" ")[0]]
    figures = {*_DICE.findall(text), *re.findall(r"[+-][0-9]+", text)}
    words += re.findall(r"[a-z]{3,}", ability.damage)
    return figures.issuperset([number, *_DICE.findall(ability.damage)]) and all(word in text for word in words)


def brief(owner: Sheet, ability: Ability) -> str:
    """For example "●●○ · +2 · 7 explosive"."""
    pack, parts = owner.pack, [_left(owner, ability)]
    if is_destroyed(owner, ability):
        return "destroyed"
    if ability.name in owner.combatant.follow_ups:
        parts = ["free"]
    if ability.roll in pack.rolls and not user_rolls(pack, ability):
        parts.append(f"{pack.rolls[ability.roll].name.removesuffix(' save')} {ability.against or pack.dice.save}")
    else:
        parts.append(bonus_words(ability))
    parts += [ability.damage.strip(), ability.heals and f"heals {ability.heals}"]
    return " · ".join(filter(None, parts)) or cost_name(pack, cost_of_ability(owner, ability)).lower() or "free"


def _left(owner: Sheet, ability: Ability) -> str:
    left, counter = uses_left(owner.combatant, ability), counter_of(owner.combatant, ability)
    if left is None:
        return ""
    if not left and counter and counter.recharge:
        return f"Recharge {counter.recharge}+"
    total = ability.uses or int(counter is not None and counter.box)
    if not left <= total <= MOST_PIPS:
        return f"{left} left"
    return "●" * left + "○" * (total - left) or "0 left"
