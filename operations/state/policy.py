"""Who may do and read what. Services check an action under the lock, and pages offer those that pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from operations.models import Phase, Remark
from tribes.errors import Refused
from tribes.models import Role, Seat
from tribes.viewers import Audience, Rule, Viewer

from .situation import Situation

Condition = Callable[[Situation, Viewer], Refused | None]

# These rules say which seats an action or a sight is for.
gm: Rule = attrgetter("is_gm")
players: Rule = attrgetter("is_player")
sides: Rule = attrgetter("plays")
manager: Rule = attrgetter("manages")


def members(viewer: Viewer) -> bool:
    return viewer.seat is not None


def organiser(viewer: Viewer) -> bool:
    return viewer.seat is not None and viewer.seat.organiser


@dataclass(frozen=True)
class Action:
    name: str
    who: Rule
    conditions: tuple[Condition, ...]

    def __call__(self, viewer: Viewer) -> bool:
        """Say whether this seat may ever take the action, which is enough to open the action's page."""
        return self.who(viewer)

    def refusal(self, now: Situation, viewer: Viewer, round_number: int | None = None) -> Refused | None:
        """`round_number` is the round of the plan that the sender was looking at."""
        if viewer.seat is None or not self.who(viewer):
            return other_seat()
        if now.campaign.deleted_at and self not in (DELETE_CAMPAIGN, RESTORE_CAMPAIGN):
            return Refused("deleted", _("This campaign has been deleted."))
        if round_number is not None and round_number != now.number:
            return running(now, viewer) or _sealed(round_number)
        return next(filter(None, (condition(now, viewer) for condition in self.conditions)), None)

    def require(self, now: Situation, viewer: Viewer, round_number: int | None = None) -> None:
        if refusal := self.refusal(now, viewer, round_number):
            raise refusal


ACTIONS: dict[str, Action] = {}


def actions_for(now: Situation, viewer: Viewer) -> frozenset[str]:
    return frozenset(name for name, each in ACTIONS.items() if each(viewer) and not each.refusal(now, viewer))


def _action(name: str, who: Rule, *conditions: Condition) -> Action:
    return ACTIONS.setdefault(name, Action(name, who, conditions))


def _needs(holds: Callable[[Situation, Viewer], object], code: str, words: str) -> Condition:
    return lambda now, viewer: None if holds(now, viewer) else Refused(code, _(words))


def _done_once(is_so: Callable[[Situation], object]) -> Condition:
    return _needs(lambda now, viewer: not is_so(now), "already-done", gettext_noop("That is so already."))


def _sealed(number: int) -> Refused:
    return Refused("sealed", _("Too late: the plans for round %(number)s are sealed."), number=number)


def other_seat() -> Refused:
    return Refused("other-seat", _("This is for another seat at the table."))


def moved_on() -> Refused:
    return Refused(
        "moved-on", _("The round has moved on since this page was shown. Here is where it stands.")
    )


def _at(phase: Phase) -> Condition:
    return lambda now, viewer: running(now, viewer) or (None if now.phase == phase else moved_on())


def _before_the_seal(now: Situation, viewer: Viewer) -> Refused | None:
    if now.in_planning:
        return None
    too_early = Refused("before-unrest", _("Planning opens once unrest is rolled."))
    return running(now, viewer) or (_sealed(now.number) if now.phase.is_sealed else too_early)


def _planning_is_open(now: Situation, viewer: Viewer) -> Refused | None:
    if now.planning_is_open:
        return None
    too_late = _("Too late: the deadline has passed, and the plans run as last saved.")
    return _before_the_seal(now, viewer) or Refused("deadline-passed", too_late)


def _free_to_leave(now: Situation, viewer: Viewer) -> Refused | None:
    if viewer.is_gm:
        return Refused("gm-seat", _("The GM cannot leave the table without handing the seat over."))
    if viewer.manages and not any(s.manages and s.account_id and s != viewer.seat for s in now.seats):
        words = _("The only organiser cannot leave, as nobody would be left to run the table.")
        return Refused("only-organiser", words)
    return None


running = _needs(lambda now, viewer: now.is_running, "ended", gettext_noop("This campaign has ended."))
_ended = _needs(
    lambda now, viewer: now.campaign.ended,
    "not-ended",
    gettext_noop("End the campaign before you reveal everything."),
)
_unrevealed = _needs(
    lambda now, viewer: not now.campaign.revealed,
    "revealed",
    gettext_noop("Every secret has been revealed, so this campaign cannot go on."),
)
_demo = _needs(
    lambda now, viewer: now.campaign.sandbox and not now.campaign.is_lesson,
    "not-a-demo",
    gettext_noop("Sides can be switched only in a demo."),
)
_no_demo = _needs(
    lambda now, viewer: not now.campaign.sandbox,
    "demo",
    gettext_noop("The seats of a demo campaign stay as they are."),
)
_unlocked = _needs(
    lambda now, viewer: not now.is_locked,
    "locked",
    gettext_noop("The Watchers' plan is locked. Only a logged undo unlocks it."),
)
_locked = _needs(
    lambda now, viewer: now.is_locked,
    "not-locked",
    gettext_noop("The GM can see your plan only while the Watchers' plan is locked."),
)
_sees_the_resistances_plan = _needs(
    lambda now, viewer: may_read_drafts(now, viewer, Role.PLAYER),
    "not-shown",
    gettext_noop("The Resistance's plan is not open to you."),
)
_unpaused = _needs(
    lambda now, viewer: not now.pause,
    "paused",
    gettext_noop("Resume the campaign before you change the deadline."),
)
# Whoever runs the table starts a held clock by running a phase. Nobody else can.
_free_to_start_the_clock = _needs(
    lambda now, viewer: viewer.manages or not now.campaign.clock_held,
    "paused",
    gettext_noop("The campaign is paused. Unrest can be rolled once play goes on."),
)
_no_player_to_ask = _needs(
    lambda now, viewer: not now.has_seated_players,
    "ask-a-player",
    gettext_noop("While a player sits at the table, only a player can let a newcomer in."),
)
_others_awaited = _needs(
    lambda now, viewer: any(seat != viewer.seat for side in now.awaited_sides.values() for seat in side),
    "nobody-awaited",
    gettext_noop("Everyone else is ready."),
)
_a_team = _needs(
    lambda now, viewer: now.is_a_team,
    "no-team",
    gettext_noop("Cells have leaders only while several players plan on their own screens."),
)
_with_leaders = _needs(
    lambda now, viewer: now.campaign.wants_leaders,
    "no-leaders",
    gettext_noop("The cells of this campaign have no leaders. Share them out first."),
)
_FOR_THE_GM = gettext_noop("This is for the GM to do.")
_gm_if_any = _needs(lambda now, viewer: viewer.is_gm or not now.has_gm, "other-seat", _FOR_THE_GM)
_gm_if_by_hand = _needs(
    lambda now, viewer: viewer.is_gm or not now.rolls_by_hand(), "other-seat", _FOR_THE_GM
)

# The round
ROLL_UNREST = _action("roll-unrest", sides, _at(Phase.INSURGENCY), _free_to_start_the_clock)
ORDER_CELLS = _action("order-cells", sides, _planning_is_open, _sees_the_resistances_plan)
ORDER_WATCHERS = _action("order-watchers", gm, _planning_is_open, _unlocked)
MARK_READY = _action("mark-ready", sides, _planning_is_open)
CALL_TIME = _action("call-time", manager, _at(Phase.PLANNING))
ROLL_OPERATIONS = _action("roll-operations", manager, _at(Phase.EXECUTION), _gm_if_by_hand)
PLAY_MISSION = _action("play-mission", sides, running)
UNDO_MISSION_STEP = _action("undo-mission-step", manager, running, _gm_if_any)
ENTER_MISSION = _action("enter-mission", sides, _gm_if_any, _at(Phase.MISSION))
KEEP_RECORDS = _action("keep-records", manager, _at(Phase.RECORDS))

# The players as a team
SHARE_CELLS = _action("share-cells", players, running, _a_team)
LEAD_CELLS = _action("lead-cells", players, running, _a_team, _with_leaders)
VOTE = _action("vote", players, _planning_is_open, _a_team, _with_leaders)
BE_AWAY = _action("be-away", players, running)
CATCH_UP = _action("catch-up", players)

# One laptop
LOCK_WATCHERS = _action("lock-watchers", gm, _planning_is_open, _done_once(lambda now: now.is_locked))
UNLOCK_WATCHERS = _action("unlock-watchers", gm, _planning_is_open, _done_once(lambda now: not now.is_locked))
SHOW_PLAN = _action("show-plan", players, _planning_is_open, _locked, _done_once(lambda now: now.is_shown))
SEAL_SPOKEN_PLAN = _action("seal-spoken-plan", gm, _planning_is_open, _sees_the_resistances_plan)

# Pace
SET_DEADLINE = _action("set-deadline", manager, _before_the_seal, _unpaused)
SET_PACE = _action("set-pace", manager)
# Only a GM gets a preview of the records, so an organiser has nothing to automate.
AUTOMATE_RECORDS = _action("automate-records", gm)
PAUSE = _action("pause", manager, running, _done_once(lambda now: now.campaign.clock_held))
START_CLOCK = _action("start-clock", manager, running, _done_once(lambda now: not now.campaign.clock_held))
CHOOSE_DICE = _action("choose-dice", manager, running)
CHOOSE_MISSIONS = _action("choose-missions", organiser, running)
SET_AUTOPILOT = _action("set-autopilot", sides, running)
SET_NOTICES = _action("set-notices", manager)
NUDGE = _action("nudge", manager, _planning_is_open, _others_awaited)

# The story
WATCH_REPORT = _action("watch-report", members)
TELL_REPORT = _action("tell-report", manager)
TALK = _action("talk", members)
RENAME_CELL = _action("rename-cell", sides)
WRITE_STORY = _action("write-story", sides)
REWORD_TALE = _action("reword-tale", gm, _at(Phase.RECORDS))
SHARE_PUBLICLY = _action("share-publicly", manager)

# The GM's tools
CORRECT = _action("correct", manager, running)
CORRECT_CAPACITY = _action("correct-capacity", gm, running)
UNDO = _action("undo", manager, running)
EDIT_RULES = _action("edit-rules", gm)
ADOPT_RULES = _action("adopt-rules", gm, running)
WRITE_KEY_EVENT = _action("write-key-event", gm)
DECIDE_KEY_EVENT = _action("decide-key-event", gm, running)
REVEAL = _action("reveal", gm)
FORECAST = _action("forecast", gm)
REHEARSE = _action("rehearse", gm)

# Seats
INVITE = _action("invite", manager, _no_demo)
REMOVE_SEAT = _action("remove-seat", manager, _no_demo)
LET_IN = _action("let-in", players)
LET_IN_AFRESH = _action("let-in-afresh", manager, _no_player_to_ask)
HELP_BACK_IN = _action("help-back-in", members, _no_demo)
MAKE_KEYS = _action("make-keys", members)
LEAVE = _action("leave", members, _no_demo, _free_to_leave)
NAME_ORGANISER = _action("name-organiser", organiser)
HAND_OVER = _action("hand-over", gm, _no_demo)
SWITCH_SIDES = _action("switch-sides", sides, _demo)

# The campaign
RENAME_CAMPAIGN = _action("rename-campaign", manager)
END_CAMPAIGN = _action("end-campaign", manager, _done_once(lambda now: now.campaign.ended))
DECLINE_ENDING = _action("decline-ending", manager, running)
RESUME_CAMPAIGN = _action("resume-campaign", manager, _unrevealed, _done_once(lambda now: now.is_running))
REVEAL_ALL = _action("reveal-all", manager, _ended, _done_once(lambda now: now.campaign.revealed))
DELETE_CAMPAIGN = _action("delete-campaign", manager, _done_once(lambda now: now.campaign.deleted_at))
RESTORE_CAMPAIGN = _action("restore-campaign", manager, _done_once(lambda now: not now.campaign.deleted_at))

RUN_PHASE = {
    Phase.INSURGENCY: ROLL_UNREST,
    Phase.PLANNING: CALL_TIME,
    Phase.EXECUTION: ROLL_OPERATIONS,
    Phase.RECORDS: KEEP_RECORDS,
}
MOVING_ON = frozenset(action.name for action in (*RUN_PHASE.values(), ENTER_MISSION))


def own_orders(role: str) -> Action:
    return ORDER_WATCHERS if role == Role.GM else ORDER_CELLS


def may_edit_story(viewer: Viewer, audience: Audience, author: int) -> bool:
    """`author` is a seat's number. The GM's own stories go with the seat when it is handed over."""
    if viewer.seat is None or not WRITE_STORY(viewer):
        return False
    return gm(viewer) if audience == Audience.GM else viewer.seat.number == author


def may_take_words_out(viewer: Viewer, audience: Audience = Audience.ALL) -> bool:
    """Whoever runs the table may withdraw any story, or a cell's words, that everyone can read."""
    return members(viewer) and WRITE_STORY(viewer) and manager(viewer) and audience == Audience.ALL


def may_delete_remark(seat: Seat, remark: Remark) -> bool:
    """Authors may delete their remarks, and whoever runs the table any outside the players' room."""
    return remark.seat == seat.number or (seat.manages and remark.room != Audience.PLAYERS)


def may_speak_for(now: Situation, viewer: Viewer, leader: int | None) -> bool:
    """A cell's words are its leader's to write. Any player writes for a cell that nobody leads."""
    others = {seat.number for seat in now.seats_of(Role.PLAYER) if seat != viewer.seat}
    return players(viewer) and not (now.has_leaders and leader in others)


def may_referee(viewer: Viewer, has_gm: bool) -> bool:
    """The GM runs a mission's scene, or the organiser at a table with no GM."""
    return gm(viewer) or (organiser(viewer) and not has_gm)


def may_act_for(viewer: Viewer, has_gm: bool, owner: int | None) -> bool:
    """`owner` is the number of the seat that plays a unit of the mission."""
    return may_referee(viewer, has_gm) or (viewer.seat is not None and viewer.seat.number == owner)


def speaks_for(now: Situation, seat: Seat, side: Role) -> bool:
    """A seat may hand its own side to the advisor. The GM may hand over a Resistance that has no players."""
    return seat.role == side or (seat.role == Role.GM and not now.has_players)


def may_help(helper: Seat, seat: Seat, seats: Sequence[Seat]) -> bool:
    """Whether `helper` may make a link by which the holder of `seat` gets back in.

    A teammate may, since they know the seat's secrets already. Whoever runs the table may only if there is no
    teammate. Only someone who runs the table can help another who does, and nobody can help the GM.
    """
    held = [each for each in seats if each.account_id]
    if helper == seat or helper not in held or seat not in held:
        return False
    helper, seat = held[held.index(helper)], held[held.index(seat)]
    if seat.role == Role.GM or seat.waiting or (seat.manages and not helper.manages):
        return False
    teammates = [each for each in held if each != seat and each.role == seat.role == Role.PLAYER]
    return helper in teammates if teammates else helper.manages


# Who may read what
SIGHTS: dict[str, Rule] = {}


def _sight(name: str, who: Rule) -> Rule:
    return SIGHTS.setdefault(name, who)


# `READ_TABLE` covers who sits at the table, and downloading the campaign.
READ_TABLE = _sight("read-table", members)
# Drafts, key events and the open plan stay the GM's alone, even when all is revealed.
READ_GM_SECRETS = _sight("read-gm-secrets", gm)
READ_PLAYERS_SECRETS = _sight("read-players-secrets", players)
READ_OWN_SECRETS = _sight("read-own-secrets", sides)
READ_DEBRIEF = _sight("read-debrief", lambda viewer: viewer.campaign.revealed)
# `READ_WATCHERS` covers the Watchers' rules, Capacity and past orders.
READ_WATCHERS = _sight("read-watchers", lambda viewer: gm(viewer) or READ_DEBRIEF(viewer))


def may_read_drafts(now: Situation, viewer: Viewer, side: str) -> bool:
    """The GM reads the Resistance's unsealed orders only once the players have shown them."""
    return gm(viewer) if side == Role.GM else players(viewer) or (gm(viewer) and now.is_shown)


def may_stand(viewer: Viewer, side: str) -> bool:
    """Standing orders tell of the next round, so not even a plan that is shown or sealed gives them away."""
    return gm(viewer) if side == Role.GM else players(viewer)


def may_read_plan(now: Situation, viewer: Viewer, side: str) -> bool:
    """The seal opens the Resistance's plan to everyone."""
    return (side == Role.PLAYER and now.phase.is_sealed) or may_read_drafts(now, viewer, side)


def audiences_of(viewer: Viewer) -> list[Audience]:
    reads = {Audience.ALL: True, Audience.PLAYERS: players(viewer), Audience.GM: READ_WATCHERS(viewer)}
    return [audience for audience, may in reads.items() if may]


def rooms_of(viewer: Viewer) -> list[Audience]:
    """Lists the discussions that the viewer is in. A side's room stays private even when all is revealed."""
    is_in = {Audience.GM: gm(viewer), Audience.PLAYERS: players(viewer), Audience.ALL: True}
    return [room for room, may in is_in.items() if may and members(viewer)]


def require_room(viewer: Viewer, room: str) -> Audience:
    if room not in rooms_of(viewer):
        raise other_seat()
    return Audience(room)
