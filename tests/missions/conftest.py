import pytest

from .playing import act, set_the_scene, to_the_mission


@pytest.fixture
def mission(table):
    return to_the_mission(table)


@pytest.fixture
def scene(mission):
    return set_the_scene(mission)


@pytest.fixture
def fight(scene):
    act(scene, "gm", "start-encounter")
    act(scene, "player", "begin-turn", "u1")
    return scene
