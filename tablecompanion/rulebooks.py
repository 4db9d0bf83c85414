"""The games in play: each pack with its procedures, a campaign's house rules, and stand-ins for what is gone.

What a launch has no use for is imported where it is used.
"""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path

from tablecompanion.core.base.refusal import PackFault, Refusal
from tablecompanion.core.base.words import suggestion
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.fight.creation import starting_values
from tablecompanion.core.model.designs import Design, ReadyMade
from tablecompanion.core.model.pack import Pack
from tablecompanion.core.model.state import Campaign
from tablecompanion.core.packs import missing
from tablecompanion.games import game_named
from tablecompanion.storage.packs import Misshapen, Shelf


class Rulebooks:
    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.notices: dict[str, str] = {}
        """For each game that is not as the campaign left it, what is wrong."""
        self._sound: dict[str, Rules] = {}
        self._in_play: dict[str, tuple[object, Rules]] = {}
        """For each game, the house rules and designs that it was last assembled with, and the result."""

    def reload(self) -> None:
        self.shelf.reload()
        self.notices = {}
        self._sound = {}
        self._in_play = {}

    def sound(self, game: str) -> Rules:
        """A game as its pack has it. The shipped packs are checked by the tests, which keeps the launch quick."""
        if game not in self._sound:
            pack = self.shelf.pack(game)
            rules = Rules(pack, game_named(pack.game))
            if game not in self.shelf.shipped:
                self._check(game, rules)
            self._sound[game] = rules
        return self._sound[game]

    def _check(self, game: str, rules: Rules) -> None:
        from tablecompanion.core.packs.references import faults_in

        if faults := list(faults_in(rules)):
            raise PackFault("\n".join(self.shelf.located(game, each) for each in faults))

    def packs(self) -> tuple[list[Pack], list[str]]:
        """Those that load, and the first fault of each that does not."""
        packs, faults = [], []
        for game in self.shelf.folders:
            try:
                packs.append(self.sound(game).pack)
            except PackFault as fault:
                faults.append(str(fault).partition("\n")[0])
        return packs, faults

    def rules_of(self, game: str, campaign: Campaign) -> Rules:
        own = campaign.house_rules.get(game, ""), campaign.designs
        if game in self._in_play:
            assembled_with, rules = self._in_play[game]
            if assembled_with == own:
                return rules
        bare = self._assembled(game, campaign)
        designs = cache(partial(self._designs, bare, campaign.designs))
        ready_made = cache(partial(self._ready_made, game))
        rules = Rules(bare.pack, bare.game, shipped=bare.shipped, designs=designs, ready_made=ready_made)
        self._in_play[game] = own, rules
        return rules

    def _designs(self, rules: Rules, stored: Mapping[str, str]) -> dict[str, Design]:
        """A fault in a pack's creatures costs the GM only those creatures."""
        from tablecompanion.core.campaigns.library import designs_of

        game = rules.pack.id
        try:
            creatures = self.creatures(game)
        except PackFault as fault:
            creatures = {}
            self.notices.setdefault(game, f"Its creatures are set aside: {str(fault).splitlines()[0]}")
        return creatures | designs_of(stored, game)

    def creatures(self, game: str) -> dict[str, Design]:
        from tablecompanion.core.packs.design_faults import design_faults

        rules, designs = self.sound(game), self.shelf.creatures(game)
        if game not in self.shelf.shipped and (faults := list(design_faults(rules, designs))):
            raise PackFault("\n".join(f"{game}/creatures: {each}" for each in faults))
        return designs

    def _ready_made(self, game: str) -> dict[str, ReadyMade]:
        try:
            return self.ready_made(game)
        except PackFault as fault:
            self.notices.setdefault(game, f"Its ready-made abilities are set aside: {str(fault).splitlines()[0]}")
            return {}

    def ready_made(self, game: str) -> dict[str, ReadyMade]:
        from tablecompanion.core.packs.design_faults import ready_made_faults

        rules, found = self.sound(game), self.shelf.ready_made(game)
        if game not in self.shelf.shipped and (faults := list(ready_made_faults(rules, found))):
            raise PackFault("\n".join(f"{game}/abilities: {each}" for each in faults))
        return found

    def _misplaced(self, game: str, rules: Rules) -> Iterator[str]:
        """Such a pack loaded in the first release, so it still does."""
        if game not in self.shelf.shipped:
            from tablecompanion.core.packs.placing import misplaced_names

            if fault := next(misplaced_names(rules.pack), None):
                placed = self.shelf.with_line(game, self.shelf.located(game, fault))
                yield f"{rules.pack.name} may play wrongly. {placed}"

    def _assembled(self, game: str, campaign: Campaign) -> Rules:
        self.notices.pop(game, None)
        try:
            rules = self.sound(game)
        except PackFault as fault:
            if all(each.game != game for each in campaign.encounters.values()):
                raise
            cause = str(fault).partition("\n")[0]
            self.notices[game] = f"{cause}. Its encounters are whole, and its rules do nothing until it is back"
            stand_in, _ = missing.patched(missing.bare_pack(campaign, game), campaign)
            return Rules(stand_in)
        notices = list(self._misplaced(game, rules))
        try:
            rules = _with_house_rules(rules, campaign)
        except PackFault as fault:
            notices.append(f"The house rules are set aside, as they no longer fit {rules.pack.name}: {fault}")
        pack, lacking = missing.patched(rules.pack, campaign)
        if lacking:
            notices.append(f"{pack.name} no longer has {lacking}. What was stored is kept, and does nothing")
        if notices:
            self.notices[game] = ". ".join(notices)
        return rules if pack is rules.pack else Rules(pack, rules.game, shipped=rules.shipped)


def _with_house_rules(rules: Rules, campaign: Campaign) -> Rules:
    if rules.pack.id not in campaign.house_rules:
        return rules
    from tablecompanion.core.campaigns import house_rules

    house = house_rules.house_of(campaign, rules.pack.id)
    return house_rules.checked(rules, house) if house else rules


def examine(folder: Path) -> tuple[Rulebooks, list[str]]:
    """Every fault of the pack in a folder, short of playing its demo."""
    from tablecompanion.core.packs.design_faults import design_faults, ready_made_faults
    from tablecompanion.core.packs.dry_run import try_out
    from tablecompanion.core.packs.placing import misplaced_names
    from tablecompanion.core.packs.references import faults_in, idle_tags

    books = Rulebooks(Shelf([]))
    game = folder.name
    if not (folder / "game.toml").is_file():
        return books, [f"{folder} has no game.toml"]
    if game in books.shelf.shipped and folder.resolve() != books.shelf.shipped[game].resolve():
        return books, [f"{game} is the id of a game that comes with the app. Rename the folder, and its id"]
    books.shelf.folders[game] = folder
    try:
        rules = books.sound(game)
    except PackFault as fault:
        faults = str(fault).splitlines()
        if isinstance(fault, Misshapen) and fault.rest:
            rest = Rules(fault.rest, game_named(fault.rest.game))
            faults += [books.shelf.located(game, each) for each in faults_in(rest)]
        return books, faults
    idle = (*idle_tags(rules.pack), *misplaced_names(rules.pack), *_stray_art(books.shelf, rules.pack))
    faults = [books.shelf.located(game, each) for each in (*faults_in(rules), *idle)]
    try:
        faults += [f"{game}/creatures: {each}" for each in design_faults(rules, books.shelf.creatures(game))]
        faults += [f"{game}/abilities: {each}" for each in ready_made_faults(rules, books.shelf.ready_made(game))]
    except PackFault as fault:
        faults += str(fault).splitlines()
    for token in books.shelf.tokens(game):
        try:
            books.shelf.drawing(game, token)
        except PackFault as fault:
            faults.append(str(fault))
    for kind in rules.pack.kinds:
        try:
            starting_values(rules.pack, kind, {})
        except Refusal as fault:
            return books, [*faults, books.shelf.located(game, f"kinds.{kind}: with its defaults, {fault}")]
    for key in rules.pack.conditions:
        try:
            try_out(rules, key, 1)
        except PackFault as fault:
            faults.append(books.shelf.located(game, f"conditions.{key}: {fault}"))
    return books, faults


def _stray_art(shelf: Shelf, pack: Pack) -> Iterator[str]:
    from difflib import get_close_matches

    known = [*shelf.tokens(pack.id), *(f"{game}/{each}" for game in shelf.folders for each in shelf.tokens(game))]
    unused = set(shelf.tokens(pack.id)) - {*pack.conditions, *(each.art for each in pack.conditions.values())}
    for key, spec in pack.conditions.items():
        if not spec.art and key not in known and (near := get_close_matches(key, unused, 1)):
            yield f"conditions.{key}: it has no token. Should tokens/{near[0]} be called {key}?"
        if spec.art and spec.art not in known:
            yield f'conditions.{key}.art: no token is called "{spec.art}"{suggestion(spec.art, known)}'
