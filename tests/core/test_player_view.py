import msgspec


def shown(table):
    return msgspec.json.encode(table.players).decode()


def test_players_get_numbers_for_their_own_side_only(duel):
    duel.do("set Kite hp=4321; set Brute hp=8765 heat_cap=9753 heat=9000")
    assert "4321" in shown(duel)
    assert not any(number in shown(duel) for number in ("8765", "9753", "9000"))


def test_secrets_change_nothing_that_players_see(duel):
    duel.do("start; next Kite")
    before = duel.players
    duel.do('add Spy secret; damage Spy 2; apply Kite stunned secret; set Brute note="a coward"; counter Brute Plan 1')
    assert duel.players == before


def test_a_condition_from_a_secret_source_shows_without_it(duel):
    duel.do("add Spy kind=npc secret; apply Kite jammed source=Spy until=end:Spy")
    assert "Jammed" in shown(duel)
    assert "Spy" not in shown(duel)
