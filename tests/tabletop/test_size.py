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
    response = table.get("gm", "board")
    for _stage in range(2):
        sixes = {label: "6" * count for label, count in asked(response).items()}
        response = table.post("gm", "execution-dice", step=table.campaign.step, **sixes)
    table.work()
    assert table.round.phase == Phase.RECORDS


def test_a_long_report_is_folded_by_habitat_with_the_mission_in_the_open(db):
    table = large_table(5)
    table.roll_unrest()
    plan_for_all(table)
    table.order("assault", "clan-3", "players")
    table.play_round()
    report, card = soup_of(table.get("player", "round", 1)), ".roll-card.side-resistance"
    assert [len(fold.select(card)) for fold in report.select(".fold")] == [10] * 5
    assert "Assault" in report.select(card)[0].text
