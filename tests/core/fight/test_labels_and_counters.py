def counters(owner):
    return {each.name: each.value for each in owner.counters}


def test_a_label_carries_edge_and_resistance_until_its_end(duel):
    duel.do('start; next Kite; label Kite "Ace & proud" edge=2 edge-against=-1 resist=energy until=turn')
    assert (duel.odds("attack Kite Brute").edge, duel.odds("attack Brute Kite").edge) == (2, -1)
    duel.do("damage Kite 5 energy; next")
    assert (duel["Kite"].hp, duel["Kite"].held) == (7, set())


def test_counters_count_on_a_combatant_and_on_the_scene(duel):
    duel.do("counter Kite Ammo 3; counter Kite ammo -1; counter scene Clock +4")
    assert (counters(duel["Kite"].combatant), counters(duel.encounter)) == ({"Ammo": 2}, {"Clock": 4})


def test_a_box_resets_each_round(duel):
    duel.do("box Kite Parry each-round used; box Kite Core used; start; next Kite; next Brute; next")
    assert counters(duel["Kite"].combatant) == {"Parry": 1, "Core": 0}


def test_one_recharge_die_serves_every_used_box(duel):
    duel.do("box Brute Rack recharge=4 used; box Brute Lance recharge=6 used; start; next Brute")
    assert duel.dice == [6]
    duel.do("roll 5")
    assert counters(duel["Brute"].combatant) == {"Rack": 1, "Lance": 0}
