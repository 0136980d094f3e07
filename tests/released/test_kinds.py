"""An event's kind follows from its class's name, and stored logs hold it, so a renaming must not move it."""

from operations.events.happening import KINDS

UNDOABLE = """
    capacity-corrected capacity-recorded cell-added cell-destroyed cell-restored checkpoint-corrected
    deadline-changed disinformation-corrected ending-declined ending-reached ending-withdrawn executed
    key-event-came-true key-event-dropped key-event-fired key-event-fired-for-gm key-event-postponed
    key-event-put-back mission-chosen mission-cleared mission-decided new-cells-led operation-reported
    order-dropped orders-repeated part-reopened passage-reworded plan-shown plans-sealed records-kept
    round-opened rules-changed ruleset-taken-up scouting-corrected spoken-plan-ready tale-reworded
    tribe-corrected unrest-rolled watchers-broken watchers-locked watchers-mended watchers-reported
    watchers-sealed
"""
LASTING = """
    archive-imported autopilot-changed backup-downloaded backup-restored campaign-deleted campaign-ended
    campaign-restored campaign-resumed campaign-started capacity-level-revealed capacity-revealed
    cell-renamed cell-spoke cells-led clock-paused clock-started everything-revealed game-seed-kept
    gm-seat-handed-over key-event-deleted key-event-written leaders-dropped mission-secret mission-step
    mission-step-undone newcomer-let-in newcomer-waits orders-handed-over organiser-named pace-changed
    past-brought plan-put-away plan-revealed printing-taken-up public-link-changed real-dice-chosen
    rules-adopted seat-changed seat-link-made seat-regained seat-taken-back secrets-put-away seeds-drawn
    seeds-kept seeds-left-behind seeds-revealed solo-advisor-asked solo-missions-chosen solo-scored
    solo-seed-shown solo-started story-edited story-withdrawn story-written undone
    watcher-operation-revealed watcher-rules-adopted watchers-mustered
"""


def test_every_kind_of_event_keeps_its_stored_name_and_its_fate_in_an_undo():
    expected = dict.fromkeys(UNDOABLE.split(), True) | dict.fromkeys(LASTING.split(), False)
    assert {kind: happening.undoable for kind, happening in KINDS.items()} == expected
