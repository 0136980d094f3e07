"""What follows an event, and what the sweep does. Both lists run from top to bottom."""

from typing import Any

from operations.events.happening import Happening
from operations.features.advisors.autopilot import reactions as autopilot
from operations.features.advisors.forecast.slices import revive
from operations.features.advisors.lesson import reactions as lesson
from operations.features.advisors.solo import reactions as solo
from operations.features.by_post.deadlines import reactions as deadlines
from operations.features.by_post.deadlines.sleep import note_that_the_host_is_awake
from operations.features.by_post.notices import reactions as notices
from operations.features.checking.fairness import happenings as fairness_events
from operations.features.missions import reactions as missions
from operations.features.safekeeping import deleting
from operations.features.safekeeping.archive import happenings as archive_events
from operations.features.secrets.keyevents import reactions as key_events
from operations.features.setting_up.houserules import happenings as rules_events
from operations.features.story.chronicle import happenings as story_events
from operations.features.story.tale import reactions as tales
from operations.play import leading, recording, requests, standing, telling, voting
from operations.state import repeats
from operations.state.game import Game

# A kind of event is known once its module is loaded. The features below load their own.
OTHER_EVENTS = (archive_events, fairness_events, rules_events, story_events)

REACTIONS = (
    # Standing orders come first, so that the advisor plans around them.
    standing.react,
    # The autopilot comes early, so that a seal which is asked for below waits for its plans.
    autopilot.react,
    # Solo games come before the notices, so that nobody is called to a mission that is rolled at once.
    solo.react,
    recording.react,
    leading.react,
    voting.react,
    deadlines.react,
    key_events.react,
    missions.react,
    requests.react,
    telling.react,
    tales.react,
    # A lesson moves its round on at once, so it comes after the reactions that read the round's phase.
    lesson.react,
    # Notices come last, as they tell of the deadline and of who is awaited.
    notices.react,
)

SWEEPS = (
    # Sleep is noted first, so that nothing below acts on a deadline that is about to be moved.
    note_that_the_host_is_awake,
    requests.nudge_overdue,
    autopilot.nudge_the_unplanned,
    deadlines.seal_the_overdue,
    notices.sweep_the_outbox,
    revive,
    deleting.purge_one,
    repeats.forget_expired,
)


def react(game: Game, happening: Happening, **_: Any) -> None:
    for reaction in REACTIONS:
        reaction(game, happening)
