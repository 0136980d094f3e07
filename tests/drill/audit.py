"""What must be true of a finished round, whatever befell the server during it."""

from collections import Counter

from insurgency.rules import DEFAULT_RULESET, RoundDice, decide_mission, execute, roll_unrest, seed_hash
from operations.events import phases as logged
from operations.events.log import every

ONCE = (
    logged.RoundOpened,
    logged.SeedsKept,
    logged.SeedsDrawn,
    logged.UnrestRolled,
    logged.WatchersSealed,
    logged.PlansSealed,
    logged.Executed,
    logged.CapacityRecorded,
    logged.RecordsKept,
)


def audit(table):
    """`table` has what was seen as the round began, and the drafts with the answers that they got."""
    events = table.events.filter(round=table.number)
    assert table.log()[: len(table.opening_log)] == table.opening_log, f"{table}: the earlier log has changed"
    counts = Counter(events.values_list("kind", flat=True))
    for kind in ONCE:
        assert counts[kind.kind] == 1, f"{table}: {kind.kind} was applied {counts[kind.kind]} times"
    assert table.campaign.round_number == table.number + 1, f"{table}: the next round is not the open one"
    once = {kind: every(events, kind)[0] for kind in ONCE}
    _audit_plans(table, once[logged.PlansSealed], once[logged.WatchersSealed])
    _audit_dice(table, once, every(events, logged.MissionDecided))


def _audit_plans(table, resistance, watchers):
    sealed = {order: resistance.notes.get(order.id) for order in resistance.orders}
    sealed |= {order: watchers.notes.get(order.habitat) for order in watchers.orders}
    for draft in table.drafts:
        note = sealed.pop(draft.order, None)
        assert note in draft.notes, f"{table}: a plan was lost. {draft.order} has {note!r}, not {draft.notes}"
    assert not sealed, f"{table}: nobody saved {sealed}"


def _audit_dice(table, once, missions):
    """The seeds were in the opening log, so these are the dice that were due before any fault."""
    ruleset, seeds, hashes = DEFAULT_RULESET, once[logged.SeedsKept], once[logged.SeedsDrawn]
    anew = f"{table}: dice were rolled anew"
    assert any(hashes.public_hash in data for _, _, data, _ in table.opening_log), anew
    assert (seed_hash(seeds.public), seed_hash(seeds.capacity)) == (
        hashes.public_hash,
        hashes.capacity_hash,
    ), anew
    dice = RoundDice(seeds.public, seeds.capacity)
    assert once[logged.UnrestRolled].rolls == roll_unrest(ruleset.rules, table.opening_position, dice), anew
    sealed = once[logged.PlansSealed]
    due = execute(ruleset, sealed.position, sealed.orders, once[logged.WatchersSealed].orders, dice)
    assert once[logged.Executed].execution == due, anew
    outcomes = [decide_mission(ruleset, due, "roll", dice)] if due.open_mission else []
    assert [mission.outcome for mission in missions] == outcomes, anew
