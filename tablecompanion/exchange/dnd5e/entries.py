"""A stat block's traits and actions, as abilities with their costs and limits, or else as features."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal
from tablecompanion.core.base.words import folded, listed
from tablecompanion.core.derived.own_actions import PASSIVE
from tablecompanion.core.fight.ability_lists import playable
from tablecompanion.core.model.effects import RunProcedure
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import FREE, Ability, Feature, Rider, Value
from tablecompanion.exchange.dnd5e import actions, figures, multiattack, options, titles
from tablecompanion.exchange.dnd5e.block import Block, Entry, Section
from tablecompanion.exchange.dnd5e.titles import Title
from tablecompanion.exchange.dnd5e.wording import matters, pattern, plain, quoted

_COSTS: dict[Section, str] = {
    "Trait": FREE,
    "Action": "action",
    "Bonus action": "bonus",
    "Reaction": "reaction",
    "Legendary action": "legendary",
    "Mythic action": "legendary",
    "Lair action": FREE,
}
_USUAL_LEGENDARY_USES = 3
_LEGENDARY_USES = pattern(r"(?:can take|legendary action uses ?:) ?([0-9]{1,2})\b(?: \(([^()]{1,30})\))?")
_ONCE_A_ROUND = pattern(r"[^.]{0,60} can't take this action again until the start of its next turn\.?")
_AS_A_BONUS = pattern(r"as a bonus action\b")
_TRIGGER = pattern(r"trigger ?: ?(.{1,300}?) ?response ?:")
_BORROWS = pattern(
    r"\b(?:makes (?:an?|one) (?:melee |ranged )?(?:attack with its (?P<weapon>[\w' -]{1,40})"
    r"|(?P<attack>[\w' ()-]{1,70}) attack)|(?:uses|attacks with) (?:its )?(?P<action>[\w' -]{1,40}))(?=\.|$)"
)
_LONGEST_NAME = limits.NAME_LENGTH - len(actions.TWO_HANDS) - len(" 99")


class Kit:
    """What a block's entries come to. Whatever is not applied is said in the block's remarks."""

    def __init__(self, block: Block, pack: Pack) -> None:
        self.abilities: list[Ability] = []
        self.features: list[Feature] = []
        self.values: dict[str, Value] = {}
        self._block, self._pack = block, pack
        self._left_as_text: list[str] = []
        self._partly_applied: list[str] = []
        self._offer: Title | None = None  # An entry whose options follow it, and share its limit.
        self._legendary_uses = block.legendary_uses

        limits.within(len(block.entries), "The number of traits and actions", 0, limits.ABILITIES)
        # Actions go first, so that they lead the list and others can refer to them.
        for entry in sorted(block.entries, key=lambda each: each.section != "Action"):
            for part in options.split(entry):
                self._add(part)
        self._count_legendary_uses()
        if self._partly_applied:
            block.remarks.say(f"part of {listed(dict.fromkeys(self._partly_applied))} is only text, for you to apply")
        if self._left_as_text:
            block.remarks.say(f"kept as text, for you to apply: {listed(dict.fromkeys(self._left_as_text))}")

    def _add(self, entry: Entry) -> None:
        title = titles.read(entry.name)
        title.name = title.name[:_LONGEST_NAME].strip() or entry.section
        if len(entry.text) > limits.NOTE_LENGTH // 2:
            self._block.remarks.say(f"the text of {title.name} is cut at {limits.NOTE_LENGTH // 2:,} characters")
            entry = replace(entry, text=entry.text[: limits.NOTE_LENGTH // 2])
        for part in title.unread:
            self._block.remarks.say(f"{quoted(part)} is not applied to {title.name}")
        text = plain(entry.text)
        is_introduction = not entry.name or folded(title.name).startswith(("legendaryaction", "lairaction"))
        if is_introduction and self._read_legendary_uses(f"{entry.name}: {text}"):
            self._keep(entry, "Uses")
        elif title.name.lower().startswith("multiattack") and entry.section == "Action":
            self._read_multiattack(text)
            self._keep(entry, title.name)
        elif title.uses and options.follow(text):
            self._offer = title
            self._keep(entry, entry.name)
        else:
            try:
                self._add_abilities(entry, title, text)
            except Refusal as fault:
                self._block.remarks.say(f"{title.name} is kept as text. {fault}")
                self._keep(entry, entry.name or title.name)

    def _keep(self, entry: Entry, name: str) -> None:
        self.features.append(Feature(name[: 2 * limits.NAME_LENGTH], entry.section, entry.text))

    def _read_legendary_uses(self, text: str) -> bool:
        found = _LEGENDARY_USES.search(text)
        if not found or "legendary action" not in text.lower():
            return False
        self._legendary_uses = self._legendary_uses or int(found[1])
        if found[2]:
            self._block.remarks.say(f"it has {found[1]} legendary uses; {quoted(found[2])} is not applied")
        return True

    def _count_legendary_uses(self) -> None:
        if not self._legendary_uses and any(each.cost == "legendary" for each in self.abilities):
            self._legendary_uses = _USUAL_LEGENDARY_USES
            self._block.remarks.say(f"it is taken to have the usual {_USUAL_LEGENDARY_USES} legendary uses")
        if self._legendary_uses:
            self.values["legendary"] = self._legendary_uses

    def _read_multiattack(self, text: str) -> None:
        count, is_whole = multiattack.read(text)
        if "attacks" in self.values or not 0 < count <= limits.TURNS:
            self._left_as_text.append("Multiattack")
            return
        self.values["attacks"] = count
        if not is_whole:
            self._partly_applied.append(f"Multiattack (counted as {count})")

    def _add_abilities(self, entry: Entry, title: Title, text: str) -> None:
        pool = ""
        if self._offer and not title.uses and options.belongs(self._offer, title):
            pool, title = self._offer.name, replace(self._offer, name=title.name)
        else:
            self._offer = None
        if not title.uses and _ONCE_A_ROUND.search(text):
            title, text = replace(title, uses=1, restored="turn"), _ONCE_A_ROUND.sub("", text)
        cost = "bonus" if _AS_A_BONUS.match(text) else _COSTS[entry.section]

        name = self._unused(title.name)
        reading = actions.read(name, text)
        if entry.figures:
            reading = figures.laid_over(reading, replace(entry.figures, name=name), text)
        if entry.section == "Trait" and actions.ATTACK.match(text):
            cost = "action"  # The copy has lost its Actions heading.
        if not reading.abilities and cost not in ("action", FREE):
            reading = self._borrowed(name, text) or reading
        passes_saves = bool(title.uses) and folded(title.name) == "legendaryresistance"
        if not reading.is_whole and not passes_saves:
            (self._partly_applied if reading.abilities else self._left_as_text).append(name)
        if not reading.abilities and not title.uses and (cost in ("action", FREE) or not entry.name):
            self._keep(entry, title.name)
            return
        for remark in reading.remarks:
            self._block.remarks.say(remark)

        trigger = _TRIGGER.match(text)
        shown = entry.text
        if cost == "legendary" and title.cost > 1:
            shown = f"Costs {title.cost} legendary uses. {shown}"
        made = []
        for ability in reading.abilities or [Ability(name, targets="self")]:
            if ability.cost != FREE:
                ability = _paid_for(ability, title, cost)
                if title.uses and (pool or len(reading.abilities) > 1):
                    ability = replace(ability, pool=pool or name)
            ability = replace(ability, text=shown, trigger=trigger[1] if trigger else "")
            if passes_saves:
                ability = replace(ability, passes_saves=True, tags=(*ability.tags, PASSIVE))
            made.append(playable(self._pack, ability))
        self.abilities += made

    def _unused(self, name: str) -> str:
        taken = {folded(each.name) for each in self.abilities}
        candidates = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
        return next(each for each in candidates if folded(each) not in taken)

    def _borrowed(self, name: str, text: str) -> actions.Reading | None:
        """For "makes one Tail attack": that attack, under this entry's name."""
        found = _BORROWS.search(text)
        if not found:
            return None
        wanted = _stem(found["weapon"] or found["attack"] or found["action"])
        for ability in self.abilities:
            if _stem(ability.name) == wanted and ability.roll and not ability.uses:
                riders = tuple(each for each in ability.riders if not isinstance(each.effect, RunProcedure))
                is_whole = ability.name not in self._partly_applied and not matters(_BORROWS.sub("", text))
                second_step = ability.name + actions.SAVE
                remarks = []
                if any(each.name == second_step for each in self.abilities):
                    remarks.append(f"after a hit with {name}, use “{second_step}” for the save that follows")
                return actions.Reading([replace(ability, name=name, riders=riders, cost="")], is_whole, remarks)
        return actions.Reading(is_whole=False)


def _stem(name: str) -> str:
    """The same for "claw" and "Claws (Bear Form Only)"."""
    return folded(name.partition(" (")[0]).removesuffix("s")


def _paid_for(ability: Ability, title: Title, cost: str) -> Ability:
    riders = ability.riders
    if cost == "legendary" and title.cost > 1:
        riders += (Rider("use", RunProcedure("pay", (cost,) * (title.cost - 1))),)
    return replace(ability, cost=cost, riders=riders, uses=title.uses, restored=title.restored, recharge=title.recharge)
