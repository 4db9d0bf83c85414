"""After the fight, for the players: the result, and each character's part in it."""

from tablecompanion.core.derived import secrets
from tablecompanion.core.derived.rules import Rules
from tablecompanion.core.model.state import Encounter
from tablecompanion.core.model.story import Tally
from tablecompanion.core.views.aftermath import summary_of
from tablecompanion.core.views.player_parts import Recap

HEADINGS = ("Character", "Dealt", "Taken", "Crits", "Closest call")
HIDDEN = "–"


def recap_of(rules: Rules, public: Encounter) -> Recap:
    pack, summary, rows = rules.pack, summary_of(rules, public), []
    for each in public.combatants:
        if not secrets.is_open(pack, each.side) or pack.kinds[each.kind].passing:
            continue
        tally = public.tallies.get(each.id, Tally())
        taken, closest = HIDDEN, HIDDEN
        if secrets.health_of(pack, public, each.side) == "numbers":
            taken, closest = str(tally.taken), tally.closest.words if tally.closest else HIDDEN
        rows.append((each.name, str(tally.dealt), taken, str(tally.crits), closest))
    headline = summary.headline if public.finished else f"{public.title} so far"
    return Recap(headline, summary.lines, (HEADINGS, *rows) if rows and pack.damage.types else ())
