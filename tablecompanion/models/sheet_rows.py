"""The rows of the sheet: one for each target of a use, or for each who owes initiative."""

from msgspec import Struct
from msgspec.structs import replace

from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import capital, listed
from tablecompanion.core.derived.abilities import is_attack
from tablecompanion.core.derived.odds import chance_to_pass
from tablecompanion.core.derived.secrets import is_players_roll
from tablecompanion.core.fight.naming import family_of
from tablecompanion.core.fight.prompts import dice_words
from tablecompanion.core.fight.use_damage import emptied_by, forecast
from tablecompanion.core.fight.uses import as_it_would_hit, other_result, roll_for
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.pack import Field
from tablecompanion.core.model.state import PLAYERS, Aim, OpenUse, Prompt, Result, UseRow, Value
from tablecompanion.core.views.plans import is_on_each_row, roll_options
from tablecompanion.language.narration import each_chance_words, ladder_words, percent, roll_words
from tablecompanion.language.requests import AskOdds
from tablecompanion.language.wording import RESULTS, step_words
from tablecompanion.models.fight import Fight

LONG_TITLE = 24


class SheetRow(Struct, frozen=True, kw_only=True):
    """With an `aim`, its roll can still be changed, and its result can be made `otherwise`.

    `by_player` says that a number in its field is a total.
    """

    key: str
    name: str
    detail: str = ""
    result: str = ""
    forecast: str = ""
    reasons: tuple[str, ...] = ()
    prompt: Prompt | None = None
    by_player: bool = False
    aim: Aim | None = None
    target: UseRow | None = None
    otherwise: Result | None = None


def prompt_row(fight: Fight, prompt: Prompt, key: str, name: str) -> SheetRow:
    chance = chance_to_pass(prompt)
    verb = "hit" if prompt.kind == "attack" else "pass"
    return SheetRow(
        key=key,
        name=name,
        detail=prompt.detail if chance is None else f"{percent(chance)} to {verb} · {prompt.detail}",
        reasons=(*(prompt.reasons or (prompt.follows.reasons if prompt.follows else ())), *each_chance_words(prompt)),
        prompt=prompt,
        by_player=is_players_roll(fight.pack, fight.encounter, prompt),
    )


def use_rows(fight: Fight, use: OpenUse, prompts: list[Prompt]) -> list[SheetRow]:
    rows = []
    for row in use.rows:
        if fight.encounter.find(row.aim.who):
            rows.append(_target_row(fight, use, row, next((p for p in prompts if p.row == row.aim.who), None)))
    return rows + [_row_for_all(fight, each) for each in prompts if not each.row]


def _row_for_all(fight: Fight, prompt: Prompt) -> SheetRow:
    """A title that is too long for its place is said in full below."""
    row = prompt_row(fight, prompt, prompt.id, prompt.title)
    return replace(row, detail=f"{prompt.title}: {row.detail}") if len(prompt.title) > LONG_TITLE else row


def _target_row(fight: Fight, use: OpenUse, row: UseRow, prompt: Prompt | None) -> SheetRow:
    who = row.aim.who
    made = SheetRow(key=who, name=fight.named((who,)))
    testing = use.stage == "tests" and not row.result and bool(use.ability.roll)
    if prompt:
        made = prompt_row(fight, prompt, who, made.name)
        if not testing or prompt.kind == "damage":
            title = _title_for(fight, prompt, who)
            return replace(made, detail=f"{title}: {made.detail}" if made.detail else title, target=row)
        if unspent := [fight.pack.conditions[key].name for key in prompt.spendable if key not in row.aim.spend]:
            made = replace(made, detail=f"{made.detail} · {listed(unspent)} to spend")
        if is_attack(fight.pack, use.ability) and prompt.scope.actor == who:
            made = replace(made, detail=f"{made.name} rolls: {made.detail}")
    elif testing:
        made = _without_dice(fight, use, row.aim, made)
    if row.result:
        total = "" if row.total is None else f" ({row.total})"
        made = replace(made, result=f"{row.label or capital(RESULTS[row.result])}{total}")
    return replace(made, aim=row.aim if testing else None, target=row, otherwise=other_result(fight.pack, use, row))


def _title_for(fight: Fight, prompt: Prompt, target: str) -> str:
    """It says whose the prompt is, if that is not the row's own combatant."""
    if prompt.scope.actor in (target, ""):
        return prompt.title
    actor = fight.named((prompt.scope.actor,))
    return f"{actor} chooses. {prompt.title}" if prompt.kind == "choice" else f"{actor} · {prompt.title}"


def with_forecast(fight: Fight, use: OpenUse | None, row: SheetRow) -> SheetRow:
    """It is left until a row is on show, as a use can have many more rows than the sheet has room for."""
    if use is None or row.target is None or row.forecast:
        return row
    return replace(row, forecast=_forecast(fight, use, row.target))


def _without_dice(fight: Fight, use: OpenUse, aim: Aim, row: SheetRow) -> SheetRow:
    """A roll that is settled by its numbers, or that fails outright."""
    odds = fight.session.preview(lambda: AskOdds(roll_for(fight.pack, use.user, use.ability, aim), forced=True)).odds
    if odds is None:
        return row
    if odds.ladder:
        row = replace(row, detail=roll_words(odds), forecast=" · ".join(ladder_words(odds)))
        return replace(row, result=odds.ladder[0].label, reasons=tuple(odds.reasons))
    if odds.failure:
        return replace(row, result="Fails outright", detail=odds.failure.source)
    # A use with no id is a plan, and has no prompts because it was refused.
    return replace(row, result="Skipped" if use.id else "", detail=dice_words(odds.dice))


def _forecast(fight: Fight, use: OpenUse, row: UseRow) -> str:
    if row.taken is not None:
        return f"Took {row.taken}"
    target = fight.sheet(row.aim.who)
    if target is None or use.stage not in ("tests", "dice"):
        return ""
    lead, assumed = "Takes", row
    if use.ability.roll and not row.result:
        worst: Result = "hit" if is_attack(fight.pack, use.ability) else "fail"
        lead, assumed = "A hit deals" if worst == "hit" else "A failure takes", replace(row, result=worst)
    try:
        user = fight.sheet(use.user)
        landings = forecast(user, target, replace(use, ability=as_it_would_hit(user, target, use, row)), assumed)
    except Refusal:
        return ""  # The sheet's heading says what is wrong with the damage.
    if landings is None:
        return ""
    least, most = (sum(part.taken for part in each) for each in landings)
    words = f"{lead} {least}" if least == most else f"{lead} {least}–{most}"
    if steps := dict.fromkeys(step_words(step) for part in landings[1] for step in part.steps):
        words += f" ({', '.join(steps)})"
    if track := emptied_by(target, landings[1]):
        name = fight.pack.values[track.value].short or fight.pack.values[track.value].name
        is_certain = emptied_by(target, landings[0]) is not None
        words += f": down to 0 {name}" if is_certain else f": perhaps down to 0 {name}"
    return words


def own_settings(fight: Fight, use: OpenUse, aim: Aim) -> dict[str, tuple[Field, Value]]:
    """The options of one target's own, each with its present setting."""
    target, settings = fight.sheet(aim.who), {}
    for key, field in roll_options(fight.pack, use.ability, fight.sheet(use.user), target).items():
        if is_on_each_row(fight.pack, field, len(use.rows)) and target:
            usual = target.base[field.value.removeprefix("target_")] if field.value else field.default
            settings[key] = (field, (use.ability.options | aim.options).get(key, usual))
    return settings


def rank_rows(fight: Fight, prompts: list[Prompt]) -> list[SheetRow]:
    """Those who owe a roll, and then at the start of a fight those who have theirs, with namesakes together."""
    rows = []
    for prompt in prompts:
        sharing = [
            e.words for e in prompt.outcomes[0].effects if isinstance(e, RunProcedure) and e.name == "share-rank"
        ]
        roller = fight.encounter.find(prompt.scope.actor)
        if roller:
            name = f"{family_of(roller)} ×{len(sharing[0]) + 1}" if sharing else roller.name
            rows.append(prompt_row(fight, prompt, roller.id, name))
    if fight.active:
        return rows
    alike: dict[tuple[str, str], list[str]] = {}
    for card in fight.cards.rows:
        if card.rank and (combatant := fight.encounter.find(card.id)):
            alike.setdefault((family_of(combatant), card.rank), []).append(card.id)
    for (family, rank), ids in alike.items():
        name = f"{family} ×{len(ids)}" if len(ids) > 1 else fight.named((ids[0],))
        rows.append(SheetRow(key=ids[0], name=name, result=rank))
    places = fight.cards.places
    players = {each.id for each in fight.encounter.combatants if each.side == PLAYERS}
    return sorted(rows, key=lambda row: (row.key not in players, places[row.key]))  # No row moves as it is answered.
