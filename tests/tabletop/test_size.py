from operations.models import Phase
from operations.tabletop.dice import choose_real_dice
from tribes.models import RealDice

from .forms import asked
from .large import large_table, plan_for_all


def test_every_die_of_the_largest_round_can_be_typed_in(db):
    table = large_table(50)
    table.roll_unrest()
    choose_real_dice(table.gm, RealDice.ALL)
    assert plan_for_all(table) == 500
    table.call_time()
    response = table.get("gm", "execution-dice")
    for _stage in range(2):
        sixes = {label: "6" * count for label, count in asked(response).items()}
        response = table.post("gm", "execution-dice", step=table.campaign.step, **sixes)
    table.work()
    assert table.round.phase == Phase.RECORDS
