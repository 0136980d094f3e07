import pytest

from tests.planning.sheets import correct, house_table, orders, set_tribe, submit, words
from tests.support.pages import soup_of, text_of


def grid(table, cell):
    return table.get("player", "odds-grid", cell=cell)


def square(page, pick):
    return words(page, f'[value="{pick}"] > :is(b, small)')


def followed(response):
    return text_of(response.client.get(response["Location"]))


def test_the_grid_has_success_and_risk_for_every_operation_in_every_habitat(planning):
    for tribe in ("reptile", "bear", "dog"):
        set_tribe(planning, tribe, insurgency=50)
    set_tribe(planning, "cat", population=0)
    page = grid(planning, "reptile-1")
    assert len(soup_of(page).select(".odds-grid button")) == 9 * 7
    assert square(page, "sabotage/reptile") == "52% 31% risk"
    assert square(page, "sabotage/bear") == "52% 42% risk"
    assert square(page, "sabotage/dog") == "52% 52% risk"
    assert square(grid(planning, "players"), "sabotage/dog") == "52% Safe"


def test_a_click_puts_the_order_in_the_plan_once(planning):
    page = grid(planning, "reptile-1")
    for _click in range(2):
        response = submit(page, "#grid", pick="purge/bear")
        assert response["Location"] == planning.url("plan") + "#order-1"
    assert orders(planning) == [("purge", "bear", "reptile-1")]


def test_a_cell_with_an_order_brings_its_partners_bonus_and_note(planning):
    correct(planning, disinformation=True)
    set_tribe(planning, "dog", insurgency=50)
    planning.order("purge", "cat", "badger-1", "players", note="Side door", disinformation=True)
    page = grid(planning, "players")
    assert square(page, "assault/dog") == "67% 52% risk"
    submit(page, "#grid", pick="assault/dog")
    draft = planning.round.operations.get()
    assert orders(planning) == [("assault", "dog", "badger-1", "players")]
    assert (draft.note, draft.disinformation) == ("Side door", True)


def test_a_click_does_not_overwrite_what_another_player_has_just_ordered(planning):
    page = grid(planning, "reptile-1")
    planning.order("sabotage", "rat", "reptile-1", by=planning.paul)
    assert "has just been changed" in followed(submit(page, "#grid", pick="purge/bear"))
    assert orders(planning) == [("sabotage", "rat", "reptile-1")]


def test_a_once_a_round_operation_is_barred_once_it_is_planned(planning):
    planning.order("disinformation", "dog", "players")
    page = grid(planning, "reptile-1")
    assert len(soup_of(page).select(".odds-grid button[disabled]")) == 8
    assert "only once a round" in followed(submit(page, "#grid", pick="disinformation/cat"))


def test_the_grid_claims_a_bonus_that_helps_one_operation_while_it_is_free(db):
    table = house_table(scouting_helps_one=True)
    correct(table, scouted=("rat",))
    for cell in ("reptile-1", "badger-1"):
        submit(grid(table, cell), "#grid", pick="purge/rat")
    assert [draft.scouting for draft in table.round.operations.all()] == [True, False]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"pick": "nonsense"}, "arrived incomplete"),
        ({"pick": "dance/dog"}, "dance is not an operation"),
        ({"pick": "purge/moon"}, "moon is not a habitat"),
        ({"pick": "purge/dog", "cell": "nobody"}, "not among the living"),
        ({"pick": "purge/dog", "round": 7}, "Too late"),
    ],
)
def test_a_bad_click_is_refused_with_its_reason(planning, change, reason):
    assert reason in followed(submit(grid(planning, "reptile-1"), "#grid", **change))
    assert orders(planning) == []


def test_outside_planning_the_grid_leads_to_the_plan(table):
    assert grid(table, "players")["Location"] == table.url("plan")
