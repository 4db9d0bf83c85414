"""The forms and windows that open over the fight. Each is imported as it is first opened, so no launch waits for it."""

from importlib import import_module
from typing import TYPE_CHECKING

ENCOUNTERS, PARTY, LIBRARY = range(3)
"""The tabs of the campaign's window."""

if TYPE_CHECKING:
    from tablecompanion.ui.gm.forms.ability_form import AbilityForm as AbilityForm
    from tablecompanion.ui.gm.forms.action_list_form import ActionListForm as ActionListForm
    from tablecompanion.ui.gm.forms.add_form import AddForm as AddForm
    from tablecompanion.ui.gm.forms.add_form import open_add as open_add
    from tablecompanion.ui.gm.forms.builder import BuildForm as BuildForm
    from tablecompanion.ui.gm.forms.campaign_window import CampaignWindow as CampaignWindow
    from tablecompanion.ui.gm.forms.combatant_form import CombatantForm as CombatantForm
    from tablecompanion.ui.gm.forms.compact_form import CompactForm as CompactForm
    from tablecompanion.ui.gm.forms.learn_form import LearnForm as LearnForm
    from tablecompanion.ui.gm.forms.mission_form import MissionForm as MissionForm
    from tablecompanion.ui.gm.forms.reference import Reference as Reference
    from tablecompanion.ui.gm.forms.share_window import open_sharing as open_sharing
    from tablecompanion.ui.gm.forms.small_forms import CounterForm as CounterForm
    from tablecompanion.ui.gm.forms.small_forms import LabelForm as LabelForm
    from tablecompanion.ui.gm.forms.small_forms import SceneForm as SceneForm
    from tablecompanion.ui.gm.forms.small_forms import WaitForm as WaitForm
    from tablecompanion.ui.gm.forms.starter_form import StarterForm as StarterForm
else:
    _HOMES = {
        "AbilityForm": "ability_form",
        "ActionListForm": "action_list_form",
        "AddForm": "add_form",
        "BuildForm": "builder",
        "CampaignWindow": "campaign_window",
        "CombatantForm": "combatant_form",
        "CompactForm": "compact_form",
        "CounterForm": "small_forms",
        "LabelForm": "small_forms",
        "LearnForm": "learn_form",
        "MissionForm": "mission_form",
        "open_add": "add_form",
        "open_sharing": "share_window",
        "Reference": "reference",
        "SceneForm": "small_forms",
        "StarterForm": "starter_form",
        "WaitForm": "small_forms",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
