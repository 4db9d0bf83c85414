import pytest

from tests.table import Table


@pytest.fixture
def crew():
    """Everyone is 777777: 21 HP, Serious at 7 and Critical at 14."""
    return Table("mneme", "add Ana; add Doc medic=1; add Thug kind=npc")
