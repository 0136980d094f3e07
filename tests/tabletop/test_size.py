from operations.models import Phase
from operations.play.real_dice import choose_real_dice
from tests.support.pages import soup_of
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


def test_a_long_plan_is_folded_by_habitat_with_the_mission_in_the_open(db):
    table = large_table(5)
    table.roll_unrest()
    plan_for_all(table)
    table.order("assault", "clan-3", "players")
    plan = soup_of(table.get("player", "plan"))
    table.play_round()
    report = soup_of(table.get("player", "round", 1))
    for page, card in ((plan, ".order"), (report, ".roll-card.side-resistance")):
        assert [len(fold.select(card)) for fold in page.select(".fold")] == [10] * 5
        assert "Assault" in page.select(card)[0].text
    assert len(plan.select(".valley-moves li")) == 1
