"""The standing cast: Greta runs the Watchers, Pia and Paul play, Sam watches, and Otto is an outsider."""

from functools import cached_property

import pytest
from django.test import Client
from django.urls import reverse

from insurgency.rules import DEFAULT_RULESET
from operations.events.log import every
from operations.models import Awake, Phase
from operations.models.orders import WrittenOrder
from operations.play.campaigns import start_campaign
from operations.play.executing import enter_mission
from operations.play.planning import PlanChange, change_plan, mark_ready
from operations.play.requests import ask_for_phase, run_waiting
from operations.play.seats import add_seat
from operations.play.seeds import predictable_seeds
from operations.state.game import play
from operations.wiring import SWEEPS
from tribes.models import Account, Campaign, Role
from tribes.positions import load_position

PASSWORD = "a long enough secret"


def account(username):
    """The cast knows the game, so they get neither the welcome cards nor tips."""
    return Account.objects.filter(username=username).first() or Account.objects.create_user(
        username, password=PASSWORD, was_welcomed=True, wants_tips=False
    )


def signed_in(who):
    """A test client for a seat, an account or a user name."""
    who = account(who) if isinstance(who, str) else getattr(who, "account", who)
    client = Client()
    client.force_login(who, "django.contrib.auth.backends.ModelBackend")
    return client


def gm_of(campaign):
    return campaign.seats.get(role=Role.GM, left_at=None)


def sweep_now():
    """Runs the sweeps and, unlike the task, raises their failures. The clock's next leap is not a sleep."""
    for each in SWEEPS:
        each()
    Awake.objects.all().delete()


class Table:
    """A campaign played through the real services, with the worker's part done on the spot."""

    def __init__(self, name="Paradise Valley", ruleset=DEFAULT_RULESET, seed=1, leaders=False, **options):
        self.seed = seed
        self._draws = 0
        with self.seeds():
            self.id = start_campaign(name, account("greta"), ruleset, **options).pk
        Campaign.objects.filter(pk=self.id).update(wants_leaders=leaders)
        self.gm = self.campaign.seats.get()
        self.pia = add_seat(self.campaign, account("pia"), Role.PLAYER)
        self.paul = add_seat(self.campaign, account("paul"), Role.PLAYER)
        self.sam = add_seat(self.campaign, account("sam"), Role.SPECTATOR)

    def seeds(self):
        """Tables with the same seed roll the same dice."""
        self._draws += 1
        return predictable_seeds(f"{self.seed}/{self._draws}")

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def round(self):
        campaign = self.campaign
        return campaign.rounds.get(number=campaign.round_number)

    @property
    def position(self):
        return load_position(self.campaign)

    @property
    def capacity(self):
        return self.campaign.watcher_force.capacity

    @cached_property
    def clients(self):
        people = {"gm": "greta", "player": "pia", "spectator": "sam", "outsider": "otto"}
        return {role: signed_in(name) for role, name in people.items()} | {"anonymous": Client()}

    def url(self, name, *args):
        return reverse(name, args=[self.id, *args])

    def get(self, role, name, /, *args, **query):
        return self.clients[role].get(self.url(name, *args), query)

    def post(self, role, name, /, *args, **data):
        return self.clients[role].post(self.url(name, *args), data)

    def post_with_key(self, role, name, /, *args, **data):
        """Posts with an idempotency key, as a page's script does. The same data again counts as a repeat."""
        return self.clients[role].post(self.url(name, *args), data, headers={"Idempotency-Key": "one"})

    def happenings(self, kind):
        return every(self.campaign.events.all(), kind)

    def record(self, happening):
        with play(self.id) as game:
            game.record(happening)

    def work(self):
        with self.seeds():
            run_waiting(self.id)

    def roll_unrest(self):
        ask_for_phase(self.pia, Phase.INSURGENCY, self.campaign.step)
        self.work()

    def order(self, type, habitat, *cells, note="", by=None, **bonuses):
        order = WrittenOrder(type, habitat, tuple(sorted(cells)), note=note, **bonuses)
        self.change(by or self.pia, add=[order])
        return order

    def watch(self, type, habitat, note=""):
        order = WrittenOrder(type, habitat, note=note)
        self.change(self.gm, add=[order], side=Role.GM)
        return order

    def change(self, seat, add=(), remove=(), side=Role.PLAYER):
        change_plan(seat, self.round.number, side, PlanChange(tuple(add), tuple(remove)))

    def plan(self, side=Role.PLAYER):
        drafts = self.round.watcher_operations if side == Role.GM else self.round.operations
        return [draft.written for draft in drafts.all()]

    def ready(self, *seats):
        for seat in seats or (self.pia, self.paul, self.gm):
            mark_ready(seat, self.round.number)
        self.work()

    def call_time(self):
        """Seal and execute."""
        ask_for_phase(self.gm, Phase.PLANNING, self.campaign.step)
        self.work()

    def mission(self, verdict="success", note=""):
        enter_mission(self.gm, self.campaign.step, verdict, note)

    def keep_records(self, watched=True):
        ask_for_phase(self.gm, Phase.RECORDS, self.campaign.step)
        self.work()
        if watched:
            self.catch_up()

    def catch_up(self):
        """Everyone has watched the last report, so the play screen shows the present round."""
        campaign = self.campaign
        campaign.seats.update(watched_round=campaign.round_number - 1)
        Campaign.objects.filter(pk=self.id).update(told_beat=None)

    def play_round(self, *orders, watchers=(), verdict="success", watched=True):
        """Play from wherever the round stands to its report. An order is `(type, habitat, *cells)`."""
        if self.round.phase == Phase.INSURGENCY:
            self.roll_unrest()
        if self.round.phase == Phase.PLANNING:
            for order in orders:
                self.order(*order)
            for order in watchers:
                self.watch(*order)
            self.call_time()
        if self.round.phase == Phase.MISSION:
            self.mission(verdict)
        self.keep_records(watched)


@pytest.fixture
def table(once):
    """A new campaign, before its first unrest roll."""
    return once(Table)


def _to_planning(table):
    table.roll_unrest()
    return table


@pytest.fixture
def planning(table, once):
    """A new campaign in its first planning phase."""
    return once(_to_planning, table)
