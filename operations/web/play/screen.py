"""The play screen: the map, and the one thing that this viewer can do now."""

from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from django.utils.functional import cached_property
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from operations.events.endings import Result
from operations.events.tabletop import WatchersLocked
from operations.features.advisors.forecast.reading.length import EndInSight, can_be_refitted, end_in_sight
from operations.features.advisors.lesson.reading import Lesson
from operations.features.advisors.solo.reading.games import Solo, solo_of
from operations.features.advisors.solo.reading.review import Review
from operations.features.advisors.warroom.aims import AIMS, APPETITES, WATCHER_AIMS
from operations.features.by_post.order_text.plans import write_plan
from operations.features.missions.reading.briefing import Briefing, briefing_of
from operations.models import Phase
from operations.reading import throws
from operations.reading.choices import resistance_choices, watcher_choices
from operations.reading.endings import Finale, Gauge, offers, public_gauges, secret_gauges
from operations.reading.plans import OrderRow, Plan, by_habitat, dropped_orders, open_plan, sealed_lines
from operations.reading.preview import Preview, preview
from operations.reading.report import RoundReport
from operations.reading.team import Team
from operations.reading.telling import Telling, first_missed
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import render_scene
from operations.web.seats.links import InvitationLink, links
from tribes.accounts.preferences import BROWSER_ZONE_COOKIE
from tribes.links import site_root
from tribes.models import Role, Seat
from tribes.viewers import Audience

from .dice_form import DiceForm
from .drawing import drawn_plan
from .forms import MissionForm
from .valley import DrawnMap, DrawnNews, as_script, drawn_map_of, map_at, news_of

PlayMode = Literal["telling", "covered", "ended", "unrest", "planning", "sealed"]


class PlayScreen:
    """Each part is made when the page first asks for it.

    `spoken` is the GM's screen while the players watch it. It holds nothing of the Watchers.
    """

    def __init__(
        self, request: HttpRequest, scene: Scene, telling: Telling | None = None, spoken: bool = False
    ) -> None:
        self._request, self.scene, self.viewer = request, scene, scene.viewer
        self.telling, self.spoken = telling, spoken and policy.SEAL_SPOKEN_PLAN(scene.viewer)
        self.private = policy.READ_GM_SECRETS(self.viewer) and not self.spoken

    def respond(self, status: int = 200, template: str = "play/screen.html", **context: Any) -> HttpResponse:
        return render_scene(self._request, self.scene, template, status, screen=self, **context)

    @cached_property
    def mode(self) -> PlayMode:
        scene = self.scene
        if self.spoken and not (scene.in_planning and scene.is_locked):
            return "covered"
        if self.telling:
            return "telling"
        if scene.campaign.ended:
            return "ended"
        return "sealed" if scene.phase.is_sealed else "planning" if scene.in_planning else "unrest"

    @property
    def panel(self) -> str:
        if self.lesson and self.mode == "ended":
            return "lesson/ended.html"
        return "solo/ended.html" if self.review else f"play/{self.mode}.html"

    @property
    def buttons(self) -> str:
        if self.lesson and self.mode == "ended":
            return "lesson/ended_buttons.html"
        is_player = policy.READ_PLAYERS_SECRETS(self.viewer)
        own = self.plays_itself or (self.mode == "ended" and self.solo and is_player)
        return f"{'solo' if own else 'play'}/{self.mode}_buttons.html"

    @cached_property
    def may(self) -> frozenset[str]:
        """No action that moves the round on is offered while a worker is doing so."""
        waits = self.scene.is_working and not self.scene.in_planning
        return self.scene.actions - policy.MOVING_ON if waits else self.scene.actions

    @cached_property
    def drawn_map(self) -> DrawnMap:
        return drawn_map_of(self.scene.public)

    @cached_property
    def news(self) -> DrawnNews:
        return news_of(self.scene.public)

    @cached_property
    def map(self) -> SafeString | None:
        """The map is None if the page that is refreshing has it already."""
        if self.telling:
            return map_at(self.scene, self.telling)
        return None if self._request.headers.get("X-Map") == self.digest else self.drawn_map.map

    @property
    def choices(self) -> SafeString:
        return (
            self.drawn_map.choices
            if self.mode == "planning" and policy.ORDER_CELLS(self.viewer)
            else SafeString()
        )

    @property
    def digest(self) -> str:
        return f"{self.drawn_map.digest}{'+' * bool(self.choices)}"

    # Planning

    @cached_property
    def side(self) -> Role | None:
        """Return the side whose plan lies open on this screen."""
        if self.mode != "planning":
            return None
        if self.private:
            return Role.GM
        return Role.PLAYER if self.scene.sees_the_resistances_plan else None

    @cached_property
    def plan(self) -> Plan | None:
        return open_plan(self.scene, self.side) if self.side else None

    @property
    def revision(self) -> int:
        return self.scene.plan_revision(self.side or self.viewer.role)

    @property
    def may_order(self) -> bool:
        return self.side is not None and policy.own_orders(self.side).name in self.may

    @property
    def plan_script(self) -> SafeString:
        if not (self.side and self.plan):
            return SafeString()
        script = as_script(drawn_plan(self.scene, self.side, self.revision, self.plan), "plan")
        if self.side == Role.GM:
            script += as_script(watcher_choices(self.scene, self.scene.watcher_side), "watcher-choices")
        return script

    @property
    def is_plain(self) -> bool:
        """A browser without the time-zone cookie has run no script, and so gets the plain form."""
        return "plain" in self._request.GET or BROWSER_ZONE_COOKIE not in self._request.COOKIES

    @property
    def plain_choices(self) -> object:
        scene = self.scene
        return watcher_choices(scene, scene.watcher_side) if self.private else resistance_choices(scene)

    @property
    def plan_text(self) -> str:
        return write_plan(self.scene, self.side, self.plan.legal) if self.side and self.plan else ""

    @property
    def wishes(self) -> list[tuple[Role, str, str, object]]:
        wishes: list[tuple[Role, str, str, object]] = [
            (Role.PLAYER, "aim", _("Aim"), AIMS),
            (Role.PLAYER, "appetite", _("Appetite for risk"), APPETITES),
        ]
        return wishes + [(Role.GM, "aim", _("Aim"), WATCHER_AIMS)] * policy.ORDER_WATCHERS(self.viewer)

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.scene.seats if seat.role != Role.SPECTATOR]

    @cached_property
    def team(self) -> Team:
        return Team(self.scene)

    # From the seal on

    @cached_property
    def sealed(self) -> list[OrderRow]:
        return by_habitat(sealed_lines(self.scene, Role.PLAYER))

    @cached_property
    def deployed(self) -> list[OrderRow]:
        return by_habitat(sealed_lines(self.scene, Role.GM)) if self.private else []

    @property
    def dropped(self) -> list[str]:
        return dropped_orders(self.scene, Audience.ALL)

    @property
    def dropped_in_secret(self) -> list[str]:
        return dropped_orders(self.scene, Audience.GM) if self.private else []

    @cached_property
    def report(self) -> RoundReport:
        return RoundReport(self.scene, self.scene.number)

    @cached_property
    def preview(self) -> Preview | None:
        return preview(self.scene, self.report) if self.private else None

    @cached_property
    def briefing(self) -> Briefing | None:
        return briefing_of(self.scene)

    @cached_property
    def outcome(self) -> MissionForm:
        return MissionForm(initial={"step": self.scene.campaign.step})

    @cached_property
    def dice_form(self) -> DiceForm | None:
        due = throws.real_dice_due(self.scene) if self.may & policy.MOVING_ON else None
        return DiceForm(due, {}) if due else None

    # The result

    @property
    def leads(self) -> bool:
        """Say whether the table screen follows this viewer through the beats."""
        told = None if self.solo else self.telling
        return bool(told and told.report.number == self.scene.number - 1 and "tell-report" in self.may)

    @property
    def is_new(self) -> bool:
        """Say whether the round being told is the first that the viewer has missed."""
        return self.telling is not None and self.telling.report.number == first_missed(self.scene)

    @property
    def missed(self) -> int:
        """Count the reports that are left to catch up on, including the one being told."""
        return self.scene.number - self.telling.report.number if self.telling and self.is_new else 0

    @property
    def is_watched(self) -> bool:
        """Say whether the players look at the GM's screen, to speak their plan or to hear its result."""
        told, scene = self.telling, self.scene
        if told is None or told.private or not policy.SEAL_SPOKEN_PLAN(self.viewer):
            return self.spoken
        return scene.is_locked or told.report.latest(WatchersLocked) is not None

    # The end

    @cached_property
    def gauges(self) -> list[Gauge]:
        return public_gauges(self.scene, self.telling)

    @cached_property
    def secret_gauges(self) -> list[Gauge]:
        return secret_gauges(self.scene) if self.private else []

    @property
    def secret_offers(self) -> list[Result]:
        return [offer for offer in offers(self.scene) if offer.secret] if self.secret_gauges else []

    @property
    def end_in_sight(self) -> EndInSight | None:
        return end_in_sight(self.scene) if self.private else None

    @cached_property
    def finale(self) -> Finale:
        return Finale(self.scene)

    # A solo game

    @cached_property
    def solo(self) -> Solo | None:
        return solo_of(self.scene)

    @property
    def is_alone(self) -> bool:
        """A solo player with no company has nobody to wait for or to talk to."""
        return bool(self.solo or self.lesson) and self.scene.seats == [self.viewer.seat]

    @property
    def plays_itself(self) -> bool:
        """In a solo game, a new result goes from beat to beat by itself."""
        return self.is_new and self.solo is not None

    @cached_property
    def review(self) -> Review | None:
        result = self.finale.result if self.mode == "ended" and self.solo else None
        return Review(self.scene, result.resistance_wins) if result and self.scene.campaign.revealed else None

    # The lesson

    @cached_property
    def lesson(self) -> Lesson | None:
        is_learner = self.scene.campaign.is_lesson and self.viewer.seat
        return Lesson(self.scene, self.telling) if is_learner else None

    # The first evening

    @cached_property
    def is_setting_up(self) -> bool:
        """Set-up lasts until a round is closed, or planning opens with someone on the other side."""
        scene, seat = self.scene, self.viewer.seat
        alone = not (scene.has_players or scene.campaign.on_autopilot(Role.PLAYER))
        if not (self.private and seat and self.mode in ("unrest", "planning") and "invite" in self.may):
            return False
        return (alone or self.mode == "unrest") and not scene.campaign.rounds.filter(
            phase=Phase.CLOSED
        ).exists()

    @property
    def link_waits(self) -> bool:
        """A guest's personal link stays below the round for as long as there are orders to give."""
        seat = self.viewer.seat
        return self.mode == "unrest" or (self.side is not None and seat is not None and not seat.ready)

    @property
    def can_be_refitted(self) -> bool:
        return self.private and can_be_refitted(self.scene)

    @property
    def invitation(self) -> InvitationLink | None:
        found = links(self.scene.campaign, site_root(self._request))
        for_new_seats = (link for link in found if link.invitation.seat is None)
        return next((link for link in for_new_seats if link.invitation.role == Role.PLAYER), None)
