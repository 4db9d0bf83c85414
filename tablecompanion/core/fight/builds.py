"""Building a combatant from a class and templates, and building it again. Its harm and the GM's own edits stay."""

from msgspec.structs import replace

from tablecompanion.core.base import limits
from tablecompanion.core.base.refusal import Refusal, Unreadable
from tablecompanion.core.base.words import listed, suggestion
from tablecompanion.core.derived.recipes import (
    Designs,
    designs_in,
    most_tiers,
    parts_of,
    recipe_of,
    recipe_words,
    templates_for,
)
from tablecompanion.core.fight import entrances
from tablecompanion.core.fight.ability_lists import checked_abilities
from tablecompanion.core.fight.creation import starting_values
from tablecompanion.core.fight.play import Play
from tablecompanion.core.model.commands import Rebuild
from tablecompanion.core.model.designs import Part
from tablecompanion.core.model.fields import checked, value_changes
from tablecompanion.core.model.happenings import Rebuilt
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import ENEMIES, Build, Combatant, Feature, Recipe, Value

Values = dict[str, Value]


def from_design(pack: Pack, designs: Designs, recipe: Recipe) -> Combatant:
    design = designs[recipe.design]
    kind = design.kind or pack.kind_on(ENEMIES)
    limits.within(recipe.tier, "The tier", 1, max(len(design.tiers), most_tiers(pack, kind)))
    given = {key: value for key, value in design.at(recipe.tier).values.items() if key in pack.values}
    bare = Combatant("", design.name, kind, pack.kinds[kind].side, starting_values(pack, kind, given))
    return rebuilt(pack, designs, replace(bare, build=Build(Recipe(recipe.design, recipe.tier))), recipe)


def altered(
    recipe: Recipe, tier: int | None, templates: tuple[str, ...] | None, options: tuple[str, ...] | None
) -> Recipe:
    """None leaves a part alone."""
    return Recipe(
        recipe.design,
        recipe.tier if tier is None else tier,
        recipe.templates if templates is None else tuple(dict.fromkeys(templates)),
        recipe.options if options is None else options,
    )


def rebuilt(pack: Pack, designs: Designs, combatant: Combatant, recipe: Recipe) -> Combatant:
    old = combatant.build or Build(recipe_of(pack, combatant))
    _check(pack, designs, combatant, old.recipe, recipe)
    parts = parts_of(designs, recipe)
    bare = _without(combatant.values, old.shifts)
    if recipe.design and recipe.tier != old.recipe.tier:
        tiers = designs[recipe.design].at(old.recipe.tier), designs[recipe.design].at(recipe.tier)
        bare = _moved(pack, bare, *(each.values for each in tiers))
    if pack.tier_value in pack.values_of(combatant.kind):
        bare[pack.tier_value] = recipe.tier
    dressed = _with(pack, bare, parts)
    shifts = {key: (bare.get(key), value) for key, value in dressed.items() if value != bare.get(key)}
    build = replace(_described(pack, designs, recipe, combatant.kind), shifts=shifts)
    refitted = _refitted(combatant, old.parts, parts, afresh=recipe.tier != old.recipe.tier)
    checked_abilities(pack, refitted.attacks)
    return replace(refitted, values=_with_its_harm(pack, combatant, dressed), build=build)


def _check(pack: Pack, designs: Designs, combatant: Combatant, old: Recipe, new: Recipe) -> None:
    if any(key and key not in designs for key in (old.design, *old.templates)):
        raise Refusal(f"{combatant.name} was built from a pack that this campaign lacks. Import that pack first")
    suiting = templates_for(pack, designs, combatant.kind)
    for key in new.templates:
        if key not in designs or not designs[key].template:
            raise Unreadable(f'No template is called "{key[:60]}"{suggestion(key, suiting)}')
        if key not in suiting:
            raise Unreadable(f"The {designs[key].name} template is not for the kind {pack.kinds[combatant.kind].name}")
        barred = pack.templates[key].excludes if key in pack.templates and key not in old.templates else ()
        if clash := next((other for other in new.templates if other in barred), None):
            raise Refusal(f"The {designs[key].name} and {pack.templates[clash].name} templates do not go together")
    tiers = [most_tiers(pack, combatant.kind), *(len(each.tiers) for each in designs_in(designs, new))]
    limits.within(new.tier, "The tier", 1, max(old.tier, *tiers))


def _sized(pack: Pack, key: str) -> str:
    """A change to something that has a maximum, as HP does, is a change to that maximum."""
    return pack.values[key].maximum or key


def _words(value: Value) -> tuple[str, ...]:
    return value if isinstance(value, tuple) else ()


def _without(values: Values, shifts: dict[str, tuple[Value, Value]]) -> Values:
    bare = dict(values)
    for key, (before, after) in shifts.items():
        now = values.get(key)
        if isinstance(now, int | float) and isinstance(before, int | float) and isinstance(after, int | float):
            bare[key] = before + now - after
        elif isinstance(now, tuple):
            bare[key] = tuple(word for word in now if word in _words(before) or word not in _words(after))
        elif now == after:
            bare[key] = before
    return bare


def _moved(pack: Pack, values: Values, was: Values, now: Values) -> Values:
    """By the difference between two tiers."""
    moved = dict(values)
    for key in now.keys() & pack.values.keys():
        own, old, new = values.get(_sized(pack, key)), was.get(key, pack.values[key].default), now[key]
        if isinstance(own, int | float) and isinstance(old, int | float) and isinstance(new, int | float):
            moved[_sized(pack, key)] = own + new - old
    return moved


def _with(pack: Pack, bare: Values, parts: list[Part]) -> Values:
    values = dict(bare)
    for part in parts:
        for key in part.add.keys() & pack.values.keys():
            old = values.get(_sized(pack, key), pack.values[key].default)
            if isinstance(old, int | float):
                values[_sized(pack, key)] = old + part.add[key]
        for key in part.gain.keys() & pack.values.keys():
            values[key] = tuple(dict.fromkeys((*_words(values.get(key)), *part.gain[key])))
    for part in parts:
        values |= {_sized(pack, key): value for key, value in part.set.items() if key in pack.values}
    for key, value in values.items():
        if key in pack.values and isinstance(value, int | float) and value != bare.get(key):
            values[key] = checked(pack.values[key], max(pack.values[key].low, min(pack.values[key].high, value)))
    return values


def _with_its_harm(pack: Pack, old: Combatant, values: Values) -> Values:
    """What was missing from a maximum is still missing, though never the last of it."""
    harmed = dict(values)
    for key, spec in pack.values.items():
        if isinstance(own := harmed.get(key), int | float) and own < spec.low:
            harmed[key] = spec.low
    for key, spec in pack.values.items():
        now, was_most, most = old.values.get(key), old.values.get(spec.maximum), harmed.get(spec.maximum)
        if isinstance(now, int | float) and isinstance(was_most, int | float) and isinstance(most, int | float):
            standing = now > 0 or was_most == 0
            harmed[key] = min(most, max(1, most - (was_most - now))) if standing else 0
    return harmed


def features_in(parts: list[Part]) -> list[Feature]:
    return [
        Feature(
            part.name, part.kind, part.text, cues=part.cues, rules=part.rules, item=part.name if part.system else ""
        )
        for part in parts
        if part.text or part.rules or not part.abilities
    ]


def _names_in(parts: list[Part]) -> tuple[str, ...]:
    names = [part.name for part in parts] + [each.name for part in parts for each in part.abilities]
    return tuple(dict.fromkeys(names))


def _refitted(combatant: Combatant, old_names: tuple[str, ...], parts: list[Part], afresh: bool) -> Combatant:
    """What it had before stays as the GM has left it, unless a new tier calls for every part `afresh`."""
    names = _names_in(parts)
    staying = set() if afresh else set(old_names) & set(names)
    going = set(old_names) - staying
    abilities = {each.name: each for each in combatant.attacks if each.name not in going}
    features = {each.name: each for each in combatant.features if each.name not in going}
    abilities |= {each.name: each for part in parts for each in part.abilities if each.name not in staying}
    features |= {each.name: each for each in features_in(parts) if each.name not in staying}
    gone = going - set(names)
    return replace(
        combatant,
        attacks=tuple(sorted(abilities.values(), key=lambda each: _place(names, each.name))),
        features=tuple(features.values()),
        counters=tuple(each for each in combatant.counters if each.name not in gone),
    )


def _place(names: tuple[str, ...], name: str) -> int:
    return names.index(name) if name in names else len(names)


def as_built(pack: Pack, designs: Designs, combatant: Combatant, recipe: Recipe) -> Combatant:
    """For one whose numbers already include its recipe, as an export's do: works out what the parts must have done."""
    known = tuple(key for key in recipe.templates if key in designs)
    recipe = replace(recipe, design=recipe.design if recipe.design in designs else "", templates=known)
    parts = parts_of(designs, recipe)
    own = designs[recipe.design].at(recipe.tier).values if recipe.design else {}
    usual = starting_values(pack, combatant.kind, {key: value for key, value in own.items() if key in pack.values})
    fixed = {_sized(pack, key) for part in parts for key in part.set if key in pack.values}
    shifts = {}
    for key, after in _with(pack, usual, parts).items():
        now = combatant.values.get(key)
        if key in fixed:
            shifts[key] = (usual.get(key), now)
        elif after != usual.get(key):
            shifts[key] = (usual.get(key), after)
    return replace(combatant, build=replace(_described(pack, designs, recipe, combatant.kind), shifts=shifts))


def _described(pack: Pack, designs: Designs, recipe: Recipe, kind: str) -> Build:
    return Build(
        recipe,
        words=recipe_words(pack, designs, recipe, kind),
        parts=_names_in(parts_of(designs, recipe)),
        titles=tuple(designs[key].name for key in recipe.templates),
    )


def rebuild(play: Play, command: Rebuild) -> str:
    play.overriding = True
    for who in command.who:
        old = play.get(who)
        recipe = altered(recipe_of(play.pack, old), command.tier, command.templates, command.options)
        new = rebuilt(play.pack, play.rules.designs, old, recipe)
        play.put(new)
        words = new.build.words if new.build else ""
        play.tell(Rebuilt(old.name, words, value_changes(play.pack, old, new)), who, secret=True)
        entrances.announce(play, who)
    return f"Rebuild {listed(map(play.name, command.who))}"
