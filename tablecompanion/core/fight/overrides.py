"""The GM's last word: overwriting numbers, and reversing one line of the log."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import capital, listed
from tablecompanion.core.fight import ability_lists, builds, naming, ranks, roster, story, turns
from tablecompanion.core.fight.creation import checked_values
from tablecompanion.core.fight.durations import remove_marks
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Edit, EditScene, FormGroup, Rebuild, Reverse, ShowHealth, Start
from tablecompanion.core.model.event_parts import Remnant
from tablecompanion.core.model.events import Reversal
from tablecompanion.core.model.fields import checked, shown
from tablecompanion.core.model.happenings import (
    Concealed,
    HandedOver,
    HealthShown,
    Noted,
    NotReversed,
    Renamed,
    Retitled,
    Reversed,
    Revived,
    RoundBegan,
    TakenBack,
    ValueSet,
)
from tablecompanion.core.model.state import Scope, Value


def edit(play: Play, command: Edit) -> str:
    play.overriding = True
    if command.name is not None and len(command.who) > 1:
        raise Unreadable("Only one combatant can be renamed at a time")
    names = listed(map(play.name, command.who))
    on_show = [each for each in map(play.get, command.who) if not each.secret]
    for who in command.who:
        values = checked_values(play.pack, command.values)
        if play.get(who).build and isinstance(tier := values.get(play.pack.tier_value), int):
            builds.rebuild(play, Rebuild((who,), tier=tier))
        _overwrite(play, who, values, command.capped)
        _edit_details(play, who, command)
        if command.values and not play.get(who).out:
            play.fire("overwritten", Scope(who), command.values)
    for old in on_show:
        now = play.get(old.id)
        if now.secret or (now.alias and not old.alias):
            naming.mention_gap(play, old)
    if command.out is not None:
        return f"{'Take out' if command.out else 'Revive'} {names}"
    if command.secret is not None and not command.values:
        return f"{'Make secret' if command.secret else 'Reveal'}: {names}"
    if len(command.values) == 1:
        return f"Set {play.pack.values[next(iter(command.values))].name} of {names}"
    return f"Edit {names}"


def form_group(play: Play, command: FormGroup) -> str:
    group = roster.free_group(play, naming.family_of(play.get(command.who[0])))
    edit(play, Edit(command.who, group=group))
    return f"Form {group}"


def _overwrite(play: Play, who: str, given: dict[str, Value], capped: bool = False) -> None:
    """A value set above its maximum raises it, and a lowered maximum pulls the value down."""
    old = play.sheet(who).own()
    values = dict(given)
    for key, spec in play.pack.values.items():
        now, most = (values.get(each, old.get(each)) for each in (key, spec.maximum))
        if isinstance(now, int | float) and isinstance(most, int | float) and now > most:
            if capped and spec.maximum not in given:
                play.forbid(f"{spec.name} {now:g} would raise {play.pack.values[spec.maximum].name} from {most:g}")
            values |= {key: most} if spec.maximum in given else {spec.maximum: now}
    play.store(who, **values)
    for key, value in values.items():
        if value != old[key]:
            spec = play.pack.values[key]
            play.tell(ValueSet(spec.name, shown(spec, old[key]), shown(spec, value)), who)


def _edit_details(play: Play, who: str, command: Edit) -> None:
    old = play.get(who)
    if command.name not in (None, old.name):
        naming.rename(play, who, str(command.name))
        play.tell(Renamed(was=old.name), who)
    if command.side is not None and (side := roster.side_named(play, command.side)) != old.side:
        play.change(who, side=side)
        play.tell(ValueSet("side", old.side, side), who)
    if command.note is not None and command.note != old.note:
        play.change(who, note=limits.clean_note(command.note))
        play.tell(Noted(), who, secret=True)
    if command.player_tracked not in (None, old.player_tracked):
        play.change(who, player_tracked=not old.player_tracked)
        play.tell(HandedOver() if command.player_tracked else TakenBack(), who)
    if command.acted is not None and command.acted != old.acted:
        limits.within(command.acted, "Turns taken", 0, limits.TURNS)
        play.change(who, acted=command.acted)
        play.tell(ValueSet("turns taken", str(old.acted), str(command.acted)), who)
    if command.group is not None and (group := roster.group_named(play, command.group)) != old.group:
        play.change(who, group=group)
        play.tell(ValueSet(play.pack.group_name, old.group or "none", group or "none"), who)
    if command.acts_with not in (None, old.acts_with):
        ranks.share_turn(play, who, str(command.acts_with))
    if command.alias not in (None, old.alias):
        naming.set_alias(play, who, str(command.alias))
    if command.attacks is not None:
        ability_lists.set_all(play, who, command.attacks)
    if command.portrait is not None:
        play.change(who, portrait=command.portrait)
    if command.boss is not None:
        play.change(who, boss=command.boss)
    if command.shows_on_turn is not None:
        play.change(who, shows_on_turn=command.shows_on_turn)
    if command.secret and not old.secret:
        play.change(who, secret=True)
        play.tell(Concealed(), who)
    elif command.secret is False and old.secret:
        naming.reveal(play, who)
        if play.encounter.turn.active == who:
            turns.show_turn(play, who, play.get(who).side)
    if command.out:
        roster.defeat(play, who)
    elif command.out is False and old.out:
        _revive(play, who)


def _revive(play: Play, who: str, undone: bool = False) -> None:
    """Back in play, with at least 1 of whatever it ran out of. If its end is `undone`, it never died."""
    sheet = play.sheet(who)
    vital = [key for track in play.pack.tracks for key in (track.pips, "" if track.fills else track.value) if key]
    play.change(who, out=False)
    play.tell(Revived(), who)
    play.fire("revived", Scope(who, facts={"undone": int(undone)}))
    _overwrite(play, who, {k: 1 for k in vital if not sheet.number(k) and sheet.number(play.pack.values[k].maximum)})


def show_health(play: Play, command: ShowHealth) -> str:
    play.edit(health=play.encounter.health | {command.side: command.how})
    play.tell(HealthShown(command.side, command.how), secret=True)
    return f"Show the health of the {command.side}"


def edit_scene(play: Play, command: EditScene) -> str:
    if command.title is not None:
        play.edit(title=limits.clean_name(command.title, "A title"))
        play.tell(Retitled(play.encounter.title))
    if command.public_title is not None:
        play.edit(public_title=command.public_title.strip() and limits.clean_name(command.public_title, "A title"))
    if command.note is not None and command.note != play.encounter.note:
        play.edit(note=limits.clean_note(command.note))
        play.tell(Noted(), secret=True)
    for key, value in command.values.items():
        spec = play.pack.values[key]
        old = play.encounter.values.get(key, spec.default)
        if value is not None and checked(spec, value) != old:
            play.tell(ValueSet(spec.name, shown(spec, old), shown(spec, value)))
            play.set_scene({key: value})
    if command.round is not None:
        limits.within(command.round, "The round", 1, 9999)
        if not play.encounter.turn.round:
            turns.start(play, Start())
        play.edit(turn=replace(play.encounter.turn, round=command.round, shown_round=0))
        play.tell(RoundBegan(command.round))
        return f"Set the round to {command.round}"
    if command.values:
        return f"Set {listed(play.pack.values[key].name for key in command.values)}"
    return "Rename the encounter" if command.title is not None else "Edit the encounter's note"


def reverse(play: Play, command: Reverse) -> str:
    reversal, who = command.reversal, command.reversal.who
    if reversal.id in play.encounter.reversed:
        raise Refusal(f"{capital(reversal.what)} has already been reversed")
    play.overriding = True
    play.tell(Reversed(reversal.what), who, secret=True)
    play.edit(reversed=(*play.encounter.reversed, reversal.id))
    story.take_back(play, reversal.credit)
    kept = _reverse_values(play, reversal) + _reverse_marks(play, reversal)
    still_open = {prompt.id for prompt in play.encounter.prompts}
    play.edit(prompts=tuple(each for each in play.encounter.prompts if each.id not in reversal.prompts))
    kept += [Remnant("answer", title) for key, title in reversal.prompts.items() if key not in still_open]
    if reversal.defeated and play.get(who).out:
        _revive(play, who, undone=True)
        kept.append(Remnant("ties"))
    elif play.get(who).out:
        kept.append(Remnant("later-defeat", play.name(who)))
    if kept:
        play.tell(NotReversed(tuple(kept)), who, secret=True)
    return f"Reverse {reversal.what}"


def _reverse_values(play: Play, reversal: Reversal) -> list[Remnant]:
    sheet, specs, kept = play.sheet(reversal.who), play.pack.values, []
    values = {key: sheet.number(key) - shift for key, shift in reversal.shifts.items() if key in specs}
    for track in play.pack.tracks:
        # If later harm would have cost the pip anyway, the pip stays lost and the track carries over.
        now, limit = values.get(track.value, sheet.number(track.value)), sheet.number(track.limit)
        if track.pips and track.pips in values and not reversal.defeated and (now > limit if track.fills else now <= 0):
            values[track.value] = now - limit if track.fills else now + limit
            values[track.pips] -= 1
            kept.append(Remnant("pip", specs[track.pips].name))
    for key, wanted in values.items():
        most = sheet.number(specs[key].maximum) if specs[key].maximum else specs[key].high
        values[key] = max(specs[key].low, min(most, wanted))
        if values[key] != wanted:
            kept.append(Remnant("value", specs[key].name, abs(wanted - values[key])))
    _overwrite(play, reversal.who, checked_values(play.pack, dict(values)))
    return kept


def _reverse_marks(play: Play, reversal: Reversal) -> list[Remnant]:
    who, kept = reversal.who, []
    present = {mark.id for mark in play.get(who).marks}
    remove_marks(play, who, list(reversal.gained))
    if any(mark.id not in present for mark in reversal.gained):
        kept.append(Remnant("ended-condition"))
    for mark in reversal.lost:
        partner = play.encounter.find(mark.partner)
        if mark.partner and (partner is None or partner.out):
            kept.append(Remnant("partner-gone"))
            continue
        if mark.end.anchor and (not mark.end.turns or not play.encounter.find(mark.end.anchor)):
            mark = replace(mark, end=replace(mark.end, kind="turn", anchor="", turns=0))
        play.change(who, marks=(*(each for each in play.get(who).marks if each.id != mark.id), mark))
        if partner:
            half = replace(mark, condition=play.pack.conditions[mark.condition].pairs_with, partner=who)
            play.change(partner.id, marks=(*(each for each in partner.marks if each.id != mark.id), half))
    for mark in reversal.gained:
        spec = play.pack.conditions.get(mark.condition)
        if spec and any(trigger.on == "gain" for trigger in spec.triggers):
            kept.append(Remnant("arrival", spec.name))
    return kept
