"""After a scene: how it went, and what a rest can do for each of the party."""

from msgspec import Struct

from tablecompanion.core.base.formula import holds
from tablecompanion.core.base.words import capital, counted, listed
from tablecompanion.core.derived.abilities import counter_name, uses_left
from tablecompanion.core.derived.order import sides_of
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.derived.sheet import Sheet
from tablecompanion.core.fight.actions import action_objection
from tablecompanion.core.model.fields import option_facts
from tablecompanion.core.model.pack import Field
from tablecompanion.core.model.state import PLAYERS, Encounter
from tablecompanion.core.views.cards import bars_of, chips_of, supplies_of
from tablecompanion.core.views.mission_text import briefing_of


class Summary(Struct, frozen=True):
    headline: str
    lines: tuple[str, ...]


class Rester(Struct, frozen=True):
    """`options` are those of the rest that matter to this one, and `barred` is why it cannot take it."""

    who: str
    name: str
    standing: str
    wear: str
    options: dict[str, Field]
    barred: str


def summary_of(rules: Rules, encounter: Encounter) -> Summary:
    headline, lines = f"{encounter.title} is over", []
    fought = [counted(encounter.rounds_fought, "round")] if encounter.rounds_fought else []
    if encounter.mission:
        briefing = briefing_of(encounter.mission)
        headline = f"{briefing.name}: {briefing.verdict.lower() or 'undecided'}"
        fought += [briefing.score_words, *(f"{each.name} {each.filled} of {each.size}" for each in briefing.clocks)]
    lines.append(" · ".join(filter(None, fought)))
    for side in sides_of(encounter):
        own = [each for each in encounter.combatants if each.side == side]
        if fallen := [each.name for each in own if each.out or each.id in encounter.fallen]:
            lines.append(f"{capital(side)}: {len(fallen)} of {len(own)} out of the fight ({listed(fallen)})")
        else:
            lines.append(f"{capital(side)}: none of {len(own)} out of the fight")
    return Summary(headline, tuple(filter(None, lines)))


def resters(rules: Rules, encounter: Encounter, rest: str) -> list[Rester]:
    """With no `rest`, the party just as it stands."""
    party = [each for each in encounter.combatants if each.side == PLAYERS or each.member]
    return [_rester(rules.sheet(each), encounter, rest) for each in party]


def _rester(sheet: Sheet, encounter: Encounter, rest: str) -> Rester:
    combatant, fields = sheet.combatant, sheet.pack.actions[rest].options if rest else {}
    numbers = [capital(sheet.pack.kinds[combatant.kind].out)] if combatant.out else []
    for bar in bars_of(sheet):
        numbers.append(f"{bar.name} {bar.now}/{bar.limit}")
        if bar.pips:
            numbers.append(f"{bar.pips.name} {bar.pips.left}/{bar.pips.total}")
    numbers += [f"{stat.short} {stat.shown}" for stat in supplies_of(sheet)]
    wear = [f"{chip.name} {chip.note}".strip() for chip in chips_of(sheet, encounter) if not chip.token.hollow]
    limited = {counter_name(each): each for each in combatant.attacks if each.uses}
    for name, ability in limited.items():
        if (left := uses_left(combatant, ability)) != ability.uses:
            wear.append(f"{name} {left}/{ability.uses}")
    return Rester(
        who=combatant.id,
        name=combatant.name,
        standing=" · ".join(numbers),
        wear=" · ".join(wear),
        options={key: field for key, field in fields.items() if holds(field.when, sheet.names)},
        barred=(rest and action_objection(rest, sheet, None, option_facts(fields, {}))) or "",
    )
