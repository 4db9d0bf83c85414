import pytest


def faces(crew, condition):
    """(Advantage, Difficulty) for a PC who has it and attacks or defends, and then for a PC who faces it."""
    found = []
    for bearer in ("Ana", "Thug"):
        crew.do(f"apply {bearer} {condition}")
        found += [
            (odds.edge, odds.against) for odds in map(crew.odds, ("attack Ana Thug force", "attack Thug Ana force"))
        ]
        crew.do("undo")
    return found


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("unaware", [(-1, 8), (-1, 8), (1, 8), (1, 8)]),
        ("stunned", [(0, 10), (0, 10), (0, 6), (0, 6)]),
        ("panicked", [(-1, 8), (0, 8), (0, 8), (1, 8)]),
        ("partly-bound", [(-1, 8), (-1, 8), (1, 8), (1, 8)]),
        ("blind", [(-1, 8), (-1, 8), (1, 8), (1, 8)]),
        ("concealed", [(1, 8), (1, 8), (-1, 8), (-1, 8)]),
        ("under-fire count=3", [(0, 11), (0, 11), (0, 5), (0, 5)]),
        ("flanked count=2", [(0, 10), (0, 10), (0, 6), (0, 6)]),
        ("helpless", [(0, 8), (-1, 8), (1, 8), (0, 8)]),
    ],
)
def test_both_faces_of_a_condition(crew, condition, expected):
    assert faces(crew, condition) == expected


ACTIONS = ("move", "dash", "crouch", "defend", "retreat", "pull-back", "aim", "use-skill", "oppose-grapple")


@pytest.mark.parametrize(
    ("condition", "allowed"),
    [
        ("dazed", "move crouch defend"),
        ("panicked", "move dash crouch defend retreat pull-back"),
        ("routed", "defend retreat pull-back"),
        ("grappled", "oppose-grapple"),
        ("bound", ""),
        ("unconscious", ""),
        ("immobile", "crouch defend aim use-skill"),
        ("helpless", "crouch aim use-skill"),
    ],
)
def test_what_a_condition_allows(crew, condition, allowed):
    crew.do(f"apply Ana {condition}")
    assert [action for action in ACTIONS if crew.allows(f"do Ana {action}")] == allowed.split()
    assert crew.allows("attack Ana Thug") is (condition == "immobile")


@pytest.mark.parametrize(
    ("condition", "implied"),
    [
        ("grappled", {"immobile"}),
        ("bound", {"helpless", "immobile"}),
        ("unconscious", {"helpless", "immobile"}),
        ("partly-bound", set()),
    ],
)
def test_what_a_condition_implies(crew, condition, implied):
    crew.do(f"apply Ana {condition}")
    assert crew["Ana"].held == {condition, *implied}


def test_dazed_lasts_the_round_and_stunned_through_the_next_turn(crew):
    crew.do("set Ana initiative=9; set Doc initiative=5; start; apply Ana dazed; apply Ana stunned; next; next; next")
    assert crew["Ana"].held == {"stunned"}
    crew.do("next")
    assert crew["Ana"].held == set()


@pytest.mark.parametrize(
    ("condition", "remedy"),
    [
        ("dazed", "do Ana compose"),
        ("stunned", "do Doc first-aid Ana; choose pass"),
        ("routed", "do Doc rally Ana; roll 4,4"),
        ("bound", "do Doc free Ana"),
        ("grappled with=Thug", "do Ana oppose-grapple Thug; roll 4,4"),
        ("grappled with=Thug", "do Thug oppose-grapple; roll 4,3"),
        ("concealed", "do Doc search Ana; roll 4,4"),
        ("concealed", "do Thug search Ana; roll 4,3"),
        ("under-fire", "start; finish"),
        ("flanked", "start; finish"),
        ("concealed", "attack Ana Thug; choose miss; choose revealed"),
    ],
)
def test_what_ends_a_condition(crew, condition, remedy):
    crew.do(f"apply Ana {condition}; {remedy}")
    assert crew["Ana"].held == crew["Thug"].held == set()


def test_a_helpless_pc_rolls_end_to_survive(crew):
    crew.do("set Ana dex=12 end=9 weapon_skill=3; apply Ana bound")
    assert crew.odds("attack Thug Ana").bonus == 1


def test_advantage_and_disadvantage_net_to_one_extra_die(crew):
    crew.do("apply Thug unaware; apply Thug helpless")
    assert (crew.odds("attack Ana Thug").edge, crew.odds("attack Ana Thug edge=-2").edge) == (1, 0)
    assert crew.odds("attack Ana Thug").chance == pytest.approx(147 / 216)


def test_a_pc_who_loses_a_turn_grants_one_advantage_which_is_spent_like_a_token(crew):
    crew.do("set Ana initiative=9; set Doc initiative=5; apply Ana bound; start; do Ana grant-advantage Doc")
    assert "not lost a turn" in crew.refusal("do Ana grant-advantage Doc")
    assert (crew.odds("check Doc int").edge, crew.odds("check Doc int advantage").edge) == (0, 1)
    crew.do("check Doc int advantage; choose pass")
    assert "advantage" not in crew["Doc"]


def test_a_future_advantage_keeps_its_intention_and_outlives_its_owner(crew):
    assert "not Dying" in crew.refusal("do Ana state-intention")
    crew.do('set Ana damage=22; do Ana state-intention intention="Find my sister"')
    assert "already" in crew.refusal("do Ana state-intention")
    crew.do("set Ana out=yes; add Heir; do Ana pass-advantage Heir")
    assert ("future-advantage" in crew["Ana"], crew["Heir"].card.chips[0].note) == (False, "“Find my sister”")


@pytest.mark.parametrize(("dice", "held"), [("5,5", False), ("5,4", True)])
def test_a_pc_rolls_against_an_npcs_grapple(crew, dice, held):
    crew.do("set Thug competence=2; do Thug grapple Ana")
    assert crew.encounter.prompts[0].scope.actor == crew["Ana"].id
    crew.do(f"roll {dice}")
    assert ("grappled" in crew["Ana"], "grappled" in crew["Thug"]) == (held, held)


def test_breaking_free_is_against_whoever_holds_on(crew):
    crew.do("set Thug competence=3; apply Ana grappled with=Thug; do Ana oppose-grapple")
    assert crew.encounter.prompts[0].against == 8 + 3


@pytest.mark.parametrize("condition", ["unaware", "prone", "helpless"])
def test_a_grapple_has_advantage_where_a_melee_attack_would(crew, condition):
    crew.do(f"apply Thug {condition}; do Ana grapple Thug")
    assert crew.dice == [6, 6, 6]


def test_superiority_on_both_sides_is_netted(crew):
    crew.do("apply Ana flanked count=2; apply Thug flanked count=3")
    assert crew.odds("attack Ana Thug").against == 8 + 2 - 3


def test_aim_is_lost_with_consciousness(crew):
    crew.do("do Ana aim; apply Ana unconscious; clear Ana unconscious")
    assert crew["Ana"].aim == 0


def test_an_ambusher_leaves_the_turn_of_its_victim(crew):
    crew.do("set Ana initiative=9; set Doc initiative=8; set Thug acts-with=Doc; do Thug ambush; start")
    assert crew.active == "Thug"
