def test_real_dice_a_total_and_a_shouted_outcome_all_answer(duel):
    for answer, hp in (("roll 8", 8), ("roll 7", 8), ("roll total=31", 6), ("choose hit", 4), ("skip", 4)):
        duel.do(f"attack Kite Brute damage=2; {answer}")
        assert (duel["Brute"].hp, duel.prompts) == (hp, [])


def test_impossible_dice_leave_the_prompt_open(duel):
    duel.do("attack Kite Brute edge=1")
    assert "1 to 6" in duel.refusal("roll 12,7")
    assert "d20, d6" in duel.refusal("roll 12")


def test_modifiers_are_frozen_when_the_prompt_is_raised(duel):
    duel.do("attack Kite Brute damage=1; apply Brute stunned; roll 7")
    assert duel["Brute"].hp == 10


def test_a_prompt_lapses_with_its_subject(duel):
    duel.do("attack Kite Brute")
    assert "no longer applies" in duel.do("remove Brute")
    assert duel.prompts == []


def test_the_app_can_roll_a_kind_unasked(duel):
    duel.do("auto attack; attack Kite Brute bonus=7 damage=3")
    assert (duel.prompts, duel["Brute"].hp) == ([], 7)


def test_a_preview_rolls_nothing_and_changes_nothing(duel):
    before = duel.encounter
    assert duel.session.preview("damage Brute 2d6").says == ("The app rolls 2d6: 2 to 12",)
    assert duel.session.preview("damage Brute 4").says == ("Brute takes 4 kinetic",)
    assert duel.encounter is before


def test_a_player_who_tracks_a_mech_gets_no_prompts_but_keeps_its_timers(duel):
    duel.do("set Kite player-tracked=yes; start; apply Kite slowed until=end:Kite; damage Kite 30; apply Kite burn")
    duel.do("next Kite; next")
    assert (duel.prompts, duel["Kite"].card.bars, duel["Kite"].held) == ([], (), {"burn"})
