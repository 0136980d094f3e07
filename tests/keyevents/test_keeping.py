import pytest

from insurgency.rules.ruleset import Clause
from operations.features.checking.fairness.verification import verify
from operations.features.safekeeping.archive.document import Sight
from operations.features.secrets.keyevents.agenda import agenda
from operations.features.secrets.keyevents.definition import Consequence
from operations.features.secrets.keyevents.services import fire_key_event, postpone_key_event
from operations.features.secrets.reveals.services import reveal
from operations.play.campaigns import resume_campaign
from operations.state.scene import Scene
from tests.archive.saga import exported, imported, take_back
from tribes.models import Role
from tribes.viewers import Viewer

from .writing import write


@pytest.fixture
def storied(planning):
    """A revealed raid that outlives its squads, a firing undone and made again, and a postponement."""
    effects = (
        Consequence("capacity", -95),
        Consequence("insurgency", 4, "every"),
        Consequence("add-cell", tribe="dog"),
        Consequence("destroy-cell", tribe="badger"),
    )
    write(planning, public_text="Drums", effects=effects)
    planning.watch("raid", "ape")
    for secret in ("plan:ape", "capacity", "level", "operation:abandon-checkpoint"):
        reveal(planning.gm, secret)
    fire_key_event(planning.gm, 1)
    take_back(planning, "round")
    planning.roll_unrest()
    fire_key_event(planning.gm, 1)
    planning.play_round()
    planning.roll_unrest()
    postpone_key_event(planning.gm, write(planning, Clause("round", "at-least", 2), title="Later"), 5)
    reveal(planning.gm, "plan:dog")
    return planning


def test_a_campaign_with_reveals_and_key_events_verifies(storied):
    assert verify(storied.id).undone


def test_a_firing_that_breaks_the_watchers_and_ends_the_campaign_verifies(storied):
    last = write(storied, title="The end", effects=(Consequence("capacity", -100),), ends_campaign=True)
    fire_key_event(storied.gm, last)
    assert verify(storied.id).rounds == 2
    assert (storied.capacity, storied.campaign.ended) == (0, True)
    resume_campaign(storied.gm)
    storied.play_round()
    assert verify(storied.id).rounds == 3


@pytest.mark.parametrize("sight", [Sight.WHOLE, Sight.GM])
def test_an_archive_carries_them_along(storied, sight):
    copy = imported(exported(storied.id, sight))
    items = agenda(Scene(Viewer.unseated(copy, Role.GM)))
    assert items == agenda(Scene(Viewer.unseated(storied.campaign, Role.GM)))
    assert [item.state for item in items.values()] == ["fired", "postponed"]
    assert Scene(Viewer.unseated(copy)).revealed_habitats == {"dog"}
