"""A page or an answer that is put together while a worker moves the round on."""

import pytest

from operations.models import Phase
from operations.play.requests import ask_for_phase
from operations.state.scene import Scene
from tests.support.cast import Table
from tribes.models import Seat
from tribes.viewers import Viewer


@pytest.mark.parametrize("phase", [Phase.INSURGENCY, Phase.PLANNING])
def test_a_view_that_a_worker_has_overtaken_does_not_pass_for_settled(db, phase):
    table = Table()
    if phase == Phase.PLANNING:
        table.roll_unrest()
    ask_for_phase(table.gm, phase, table.campaign.step)
    scene = Scene(Viewer.seated(Seat.objects.select_related("campaign").get(pk=table.gm.pk)))
    assert scene.phase == phase
    table.work()
    assert table.round.phase != phase
    assert scene.is_working
