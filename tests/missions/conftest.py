import pytest

from .playing import act, meet_vixen, set_the_scene, to_the_mission


@pytest.fixture
def mission(table, once):
    return once(to_the_mission, table)


@pytest.fixture
def scene(mission, once):
    return once(set_the_scene, mission)


@pytest.fixture
def vixen(mission, once):
    return once(meet_vixen, mission)


def start_the_fight(scene):
    act(scene, "gm", "start-encounter")
    act(scene, "player", "begin-turn", "u1")
    return scene


@pytest.fixture
def fight(scene, once):
    return once(start_the_fight, scene)
