"""A fight through the real widgets, by keyboard."""


def test_a_round_without_the_mouse(gm):
    gm.keys("Ctrl+Return", "F4", "Return")
    assert gm.active == "Kite"
    gm.keys("F6", "Down", "Down", "F7")
    gm.type("shred")
    gm.keys("Return", "F5")
    gm.type("7en")
    gm.keys("Return", "Ctrl+T")
    assert (gm.active, gm["Brute"].hp, gm["Brute"].held) == ("Brute", 13, {"shredded"})
    gm.keys("Left")
    gm.type("12")
    gm.keys("Return", "F4")
    gm.type("1")
    gm.keys("Return")
    assert (gm["Moth"].structure, gm["Moth"].held) == (3, {"stunned"})
    gm.keys("F5", "Ctrl+Z", "Ctrl+Z")
    assert (gm["Moth"].structure, gm.prompts) == (4, [])


def test_the_command_bar_completes_previews_and_remembers(gm):
    gm.keys("Ctrl+K")
    gm.type("dam")
    gm.keys("Tab")
    gm.type("b")
    gm.keys("Tab")
    gm.type("3")
    assert (gm.message, gm["Brute"].hp) == ("Brute takes 3 kinetic", 20)
    gm.keys("Return", "Up", "Return")
    assert gm["Brute"].hp == 14


def test_a_refused_line_stays_for_mending(gm):
    gm.keys("Ctrl+K")
    gm.type("damage Brute 9999d9999")
    gm.keys("Return")
    assert gm.window.workspace.commands.line.text() == "damage Brute 9999d9999"
    assert "from 1 to 100" in gm.message


def test_a_quick_label_and_a_counter(gm):
    gm.select("Kite")
    for key, text in (("Ctrl+L", "Marked"), ("Ctrl+B", "Ammo")):
        gm.keys(key)
        gm.activate(gm.form)
        gm.type(text)
        gm.keys("Return")
        gm.activate(gm.window)
    card = gm["Kite"].card
    assert [each.name for each in (*card.chips, *card.counters)] == ["Marked", "Ammo"]


def test_the_reference_is_searchable(gm):
    gm.keys("Ctrl+F")
    gm.activate(gm.form)
    gm.type("jam")
    assert gm.form.page.toPlainText().split()[1] == "Jammed"
