from operations.features.advisors.autopilot.services import hand_over
from operations.features.secrets.reveals.services import reveal
from operations.models import Phase
from operations.models.orders import WrittenOrder
from operations.play.revising import add_cell
from operations.play.spoken import lock_watchers
from tests.planning.sheets import ask, change, correct, orders, plan
from tests.support.pages import text_of
from tribes.models import Autopilot, Role


def advice(table, role="player", **wishes):
    return ask(table, "suggest-plan", role, **wishes).json()


def again(table, role="player"):
    return ask(table, "repeat-plan", role).json()


def take(table, proposal, role="player"):
    assert change(table, [line["order"] for line in proposal["lines"]], role=role).status_code == 200


def reasons(proposal):
    return " ".join(line["reason"] for line in proposal["lines"])


def test_a_suggestion_gives_each_order_its_odds_and_a_reason_and_changes_nothing(planning):
    proposal = advice(planning, aim="hurt", appetite="bold")
    assert all(line["reason"].endswith(".") and line["success"] for line in proposal["lines"])
    assert "room for another cell" in reasons(proposal) and "Cells come first" in proposal["remarks"][0]
    assert (
        "This beats Recruitment (Rabbit). This way the risk of losing the cell is 17% instead of"
        in reasons(proposal)
    )
    assert orders(planning) == []


def test_a_cell_that_travels_to_recruit_is_told_why_it_does_not_stay_at_home(planning):
    def reason(cell):
        return next(line["reason"] for line in advice(planning)["lines"] if line["order"]["cells"] == [cell])

    assert "lower at home" in reason("badger-1") and "own tribe" not in reason("badger-1")
    planning.order("recruitment", "badger", "players")
    assert "other orders already recruit for every free place" in reason("badger-1")
    add_cell(planning.gm, "badger", 1, "A friend")
    assert "The cell's own tribe is full." in reason("badger-1")


def test_the_gms_suggestion_says_what_it_read_in_the_sealed_plans_and_nothing_of_the_open_one(table):
    for _ in range(2):
        table.play_round(("assault", "cat", "players"))
    table.roll_unrest()
    before = advice(table, "gm")
    table.order("assault", "dog", "players")
    assert advice(table, "gm") == before
    assert before["remarks"] == ["By its last plans, the Resistance is out to break the Watchers."]
    varied = " ".join(reasons(advice(table, "gm", aim="hold", variant=variant)) for variant in range(5))
    assert "The Resistance worked here in 2 of the last 2 rounds: this " in varied


def test_taking_a_suggestion_only_fills_in_the_plan(planning):
    planning.ready(planning.paul, planning.gm)
    take(planning, advice(planning, aim="grow"))
    assert "recruitment" in {order.type for order in planning.plan()}
    assert planning.round.phase == Phase.PLANNING
    assert [seat.name for seat in planning.campaign.seats.filter(ready=True)] == ["greta"]


def test_the_advisor_plans_around_the_orders_that_are_there(planning):
    kept = planning.order("assault", "dog", "reptile-1", note="For my brother")
    take(planning, advice(planning))
    assert planning.plan()[0] == kept and len(planning.plan()) > 1
    assert "Clear the plan" in advice(planning)["remarks"][0]


def test_without_scripts_a_suggestion_goes_straight_into_the_plan(planning):
    planning.post("player", "suggest-plan", round=1, side="player")
    assert {cell for order in planning.plan() for cell in order.cells} == set(planning.position.cells)


def test_the_advisor_spends_the_bonuses(planning):
    correct(planning, disinformation=True, scouted=("rabbit",))
    words = reasons(advice(planning, aim="hurt"))
    assert "Disinformation bonus goes here" in words and "scouting helps" in words


def test_the_other_sides_aim_is_refused(planning):
    assert advice(planning, aim="hunt")["code"] == "incomplete"


def test_the_gm_gets_a_legal_plan_around_their_own_orders(planning):
    kept = planning.watch("informers", "cat")
    take(planning, advice(planning, "gm", aim="pacify"), "gm")
    assert planning.plan(Role.GM)[0] == kept and len(planning.plan(Role.GM)) > 1
    assert orders(planning) == []


def test_the_gm_can_ask_for_other_plans(planning):
    assert len({str(advice(planning, "gm", variant=variant)) for variant in range(12)}) > 2


def test_a_revealed_habitat_stays_as_it_was_shown_even_if_empty(planning):
    favourite = advice(planning, "gm")["lines"][0]["order"]["habitat"]
    reveal(planning.gm, f"plan:{favourite}")
    assert favourite not in [line["order"]["habitat"] for line in advice(planning, "gm")["lines"]]


def test_a_locked_or_sealed_plan_takes_no_advice(planning):
    lock_watchers(planning.gm, 1, 0)
    assert advice(planning, "gm")["code"] == "locked"
    planning.call_time()
    assert advice(planning)["code"] == "sealed"


def next_round(table):
    table.play_round()
    table.roll_unrest()
    correct(table, cells={"players": None, "badger-1": "badger", "reptile-1": "reptile"})


def test_last_round_is_repeated_without_its_notes_and_bonuses(planning):
    correct(planning, disinformation=True)
    planning.order("purge", "cat", "badger-1", "players", note="At dusk", disinformation=True)
    next_round(planning)
    take(planning, again(planning))
    assert planning.plan() == [WrittenOrder("purge", "cat", ("badger-1", "players"))]
    assert again(planning) == {"lines": [], "remarks": ["Last round's orders are in the plan already."]}


def test_a_repeat_keeps_what_is_still_legal_and_says_what_it_dropped(planning):
    planning.order("purge", "cat", "badger-1", "players")
    planning.order("spreading-the-word", "dog", "reptile-1")
    next_round(planning)
    tribes = planning.position.tribes
    gone = {**tribes, "dog": type(tribes["dog"])(0, 5)}
    correct(planning, cells={"players": None, "reptile-1": "reptile"}, tribes=gone)
    proposal = again(planning)
    assert [line["order"]["cells"] for line in proposal["lines"]] == [["players"]]
    assert proposal["remarks"] == [
        "With fewer cells: Purge (Cat). Thistle is lost.",
        "Dropped: Spreading the Word (Dog). Dog: this tribe is gone, so nobody can be sent to its habitat.",
    ]


def test_a_repeat_leaves_the_orders_of_this_round_alone(planning):
    planning.order("purge", "cat", "players")
    next_round(planning)
    planning.order("assault", "dog", "players")
    planning.post("player", "repeat-plan", round=2, side="player")
    assert "The players' cell has an order already." in text_of(planning.get("player", "board"))
    assert orders(planning) == [("assault", "dog", "players")]


def test_the_watchers_repeat_what_their_squads_still_allow(planning):
    planning.watch("raid", "ape")
    planning.watch("informers", "cat")
    next_round(planning)
    planning.watch("repairs", "dog")
    proposal = again(planning, "gm")
    take(planning, proposal, "gm")
    assert "Dropped: Raid (Ape). Too few squads" in proposal["remarks"][0]
    assert [line["title"] for line in plan(planning, "gm")["lines"]] == ["Repairs", "Informers"]


def test_the_gm_reads_why_the_automatic_watchers_gave_each_order(planning):
    planning.watch("informers", "cat")
    hand_over(planning.gm, Role.GM, Autopilot.ROUND)
    planning.work()
    own, *automatic = plan(planning, "gm")["lines"]
    assert "reason" not in own
    assert automatic and all(": this " in line["reason"] for line in automatic)
