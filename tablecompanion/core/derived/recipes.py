"""The classes and templates that a game offers, and the parts that a recipe takes from them."""

from collections.abc import Mapping

from tablecompanion.core.model.designs import Design, Part, Tier
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Combatant, Recipe

Designs = Mapping[str, Design]


def template_designs(pack: Pack) -> dict[str, Design]:
    """Each of a pack's `templates` is a design with a single part."""
    designs = {}
    for key, each in pack.templates.items():
        part = Part(each.name, kind="Templates", text=each.text, add=dict(each.add), set=each.set)
        designs[key] = Design(each.name, (Tier(parts=(part,)),), template=True, text=each.text)
    return designs


def templates_for(pack: Pack, designs: Designs, kind: str) -> dict[str, Design]:
    suiting = {}
    for key, design in designs.items():
        kinds = pack.templates[key].kinds if key in pack.templates else (design.kind or kind,)
        if design.template and (not kinds or kind in kinds):
            suiting[key] = design
    return suiting


def classes_in(designs: Designs) -> dict[str, Design]:
    return {key: design for key, design in designs.items() if not design.template}


def designs_in(designs: Designs, recipe: Recipe) -> list[Design]:
    """Its class and then its templates, as far as they are known."""
    return [designs[key] for key in (recipe.design, *recipe.templates) if key in designs]


def parts_of(designs: Designs, recipe: Recipe) -> list[Part]:
    every = (part for design in designs_in(designs, recipe) for part in design.at(recipe.tier).parts)
    return [part for part in every if not part.optional or part.name in recipe.options]


def recipe_of(pack: Pack, combatant: Combatant) -> Recipe:
    """One that was typed in has a recipe too, with nothing in it but its tier."""
    if combatant.build:
        return combatant.build.recipe
    tier = combatant.values.get(pack.tier_value)
    return Recipe(tier=tier if isinstance(tier, int) and tier > 0 else 1)


def most_tiers(pack: Pack, kind: str) -> int:
    return pack.values[pack.tier_value].high if pack.tier_value in pack.values_of(kind) else 1


def has_choices(pack: Pack, designs: Designs, combatant: Combatant) -> bool:
    """Whether it could be built in another way: at another tier, with a template or with an optional part."""
    recipe = recipe_of(pack, combatant)
    if recipe.templates or most_tiers(pack, combatant.kind) > 1 or templates_for(pack, designs, combatant.kind):
        return True
    own = designs_in(designs, recipe)
    return any(len(each.tiers) > 1 or any(part.optional for part in each.tiers[0].parts) for each in own)


def recipe_words(pack: Pack, designs: Designs, recipe: Recipe, kind: str) -> str:
    """For example "Tier 2 Elite Lineman"."""
    words = [designs[key].name for key in (*recipe.templates, recipe.design) if key in designs]
    if most_tiers(pack, kind) > 1:
        words.insert(0, f"{pack.values[pack.tier_value].name} {recipe.tier}")
    return " ".join(words)
