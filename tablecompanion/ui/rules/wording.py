"""What the editor calls each kind of rule and each of its fields. A field that is not named here is kept as it is."""

from tablecompanion.core.model import effects, pack

_WHEN = {"when": "Only when"}
_WHOM = {"on": "To", **_WHEN}

RECORDS: dict[type, tuple[str, dict[str, str]]] = {
    pack.ValueChange: (
        "Changes a value",
        {
            "value": "Value",
            "add": "Add",
            "multiply": "Multiply by",
            "cap": "At most",
            **_WHEN,
            "per_stack": "Add it for each stack",
        },
    ),
    pack.RollChange: (
        "Changes a roll",
        {"on": "Whose", "tags": "Rolls", "edge": "Edge", "bonus": "Bonus", "against": "To the number needed"}
        | {"miss_one_in": "Misses 1 in", **_WHEN, "fails": "Fails outright", "crits": "Hits are critical"}
        | {"optional": "Spent by choice", "spent": "Used up", "per_stack": "For each stack"},
    ),
    pack.Ban: ("Forbids actions", {"tags": "These (none is all)", "unless": "Except", **_WHEN, "says": "Saying"}),
    pack.DamageChange: (
        "Changes damage taken",
        {"types": "Types (none is all)", "multiply": "Multiply by", "skips": "Skips", "resist": "Resists it"},
    ),
    pack.Requirement: ("Can be given only if", {"when": "This holds", "says": "Or else say"}),
    pack.Trigger: (
        "Does something at a moment",
        {"on": "Moment", **_WHEN, "tags": "After these actions", "every": "Every", "effects": "Effect"},
    ),
    effects.Apply: ("Give a condition", {"condition": "Condition", "count": "Count", "until": "Until", **_WHOM}),
    effects.Clear: (
        "Clear conditions",
        {
            "conditions": "Conditions",
            "count": "Only this many",
            **_WHOM,
            "caused": "From those who have it from the bearer",
        },
    ),
    effects.Adjust: ("Set a value", {"value": "Value", "to": "Becomes", **_WHOM}),
    effects.Hurt: ("Deal damage", {"options": "Options", **_WHOM, "parts": "Type of damage"}),
    effects.Harm: ("Damage", {"amount": "Amount", "dice": "Plus dice", "type": "Type"}),
    effects.Restore: ("Heal", {"amount": "Amount", **_WHOM}),
    effects.Defeat: ("Take out of play", {"because": "Because", **_WHOM}),
    effects.Remind: ("Remind the GM", {"text": "Text", **_WHEN}),
    effects.Consult: ("Roll on a table", {"table": "Table", **_WHOM}),
    effects.Test: (
        "Call for a roll",
        {
            "roll": "Roll",
            "against": "Against",
            "title": "Title",
            **_WHEN,
            "success": "On a success",
            "failure": "On a failure",
        },
    ),
    effects.Choose: ("Ask for a choice", {"title": "Question", **_WHEN, "options": "Answer"}),
    effects.Option: ("Answer", {"label": "Label", "effects": "Effect"}),
}
RULES = ("values", "rolls", "forbids", "shields", "damage", "triggers", "requires")
SHIELD = "Cannot be the target of"

CHOICES = {
    "mine": "Its own",
    "against": "Those against it",
    "self": "The bearer",
    "target": "The other party",
    "gain": "When it is gained",
    "grow": "When its count rises",
    "lose": "When it is lost",
    "expire": "When it runs out",
    "turn-start": "Start of the bearer's turn",
    "turn-end": "End of the bearer's turn",
    "round": "Start of each round",
    "phase": "Start of a phase",
    "resolution": "At resolution",
    "scene-end": "End of the scene",
    "action": "After an action",
    "damaged": "After damage",
    "healed": "After healing",
    "overwritten": "When a number is overwritten",
    "defeated": "When taken out of play",
    "revived": "When revived",
    "wait": "When a wait begins",
    "time": "As game time passes",
}
ENDS = {
    "": "It is cleared",
    "end:bearer": "End of the bearer's next turn",
    "start:bearer": "Start of the bearer's next turn",
    "end:source": "End of the source's next turn",
    "start:source": "Start of the source's next turn",
    "turn": "End of this turn",
    "round": "End of this round",
    "scene": "End of the scene",
    **{f"{n}rounds": f"{n} rounds" for n in (2, 3, 5, 10)},
    "10minutes": "10 minutes",
    "1hour": "1 hour",
    "8hours": "8 hours",
    "1day": "1 day",
}
SPANS = {"": "–", "1round": "Round", "1minute": "Minute", "10minutes": "10 minutes", "1hour": "Hour", "1day": "Day"}
FORMULA_HINT = "A number, or a formula such as hp_max // 2. count is how many stacks it has"
