"""The campaign that the pictures show, and the moment at which each is taken.

The whole campaign is played whichever pictures are wanted, so that each comes out the same on its own.
"""

from random import Random

from django.test import override_settings
from django.urls import reverse
from django.utils import translation

from insurgency.host import backups
from operations.features.advisors.autopilot.players import resistance_plan, watcher_plan
from operations.features.advisors.demo import play_rounds
from operations.features.advisors.warroom.past import past_of
from operations.models.orders import WrittenOrder
from operations.play.campaigns import start_campaign
from operations.play.invitations import invite
from operations.play.leading import name_cell
from operations.play.seats import add_seat
from operations.play.voting import vote
from operations.reading.telling import telling_of
from operations.state.game import Game
from operations.state.scene import Scene
from tests.support.cast import Table, account, signed_in
from tribes.models import Account, Role
from tribes.viewers import Viewer

from .camera import PHONE, WIDE

NAMES = [
    *("welcome", "lesson", "order", "vote", "plan", "lost"),
    *("invite", "watchers", "mission", "telling", "house-rules", "story"),
    *("who-will-play", "backups"),
]
SEED = 1
TITLE = {"en": "Rust and Thorns", "de": "Rost und Dornen"}
NOTE = {"en": "In through the drain", "de": "Durch den Abfluss hinein"}
# The link and its QR code lead nowhere, since this domain is reserved for examples.
ADDRESS, TOKEN = "https://game.example.org", "example"


class Group(Table):
    """Greta is the GM and the host. Her players take their seats after she has invited them."""

    def __init__(self, title):
        self.seed, self._draws = SEED, 0
        Account.objects.filter(pk=account("Greta").pk).update(is_superuser=True)
        with self.seeds():
            self.id = start_campaign(title, account("Greta")).pk
        self.gm = self.campaign.seats.get()

    def seat_the_players(self):
        self.pia, self.jonas, self.mara = (
            add_seat(self.campaign, account(name), Role.PLAYER) for name in ("Pia", "Jonas", "Mara")
        )

    def play(self, rounds):
        """Plays whole rounds as the demo does. New cells keep the names that they came with."""
        with self.seeds():
            play_rounds(self.campaign, rounds, Random(SEED))
        for cell in self.campaign.cells.filter(awaits_name=True, lost_in=None):
            name_cell(self.leader_of(cell.key), cell.key, "")

    def leader_of(self, cell):
        return self.campaign.seats.get(number=self.campaign.cells.get(key=cell).leader)

    def beat_with(self, suits):
        """Returns the address of the latest beat in which an operation's outcome `suits`."""
        scene = Scene(Viewer.seated(self.campaign.seats.get(pk=self.pia.pk)))
        for number in range(scene.number - 1, 0, -1):
            for index in range(telling_of(scene, number, 0).last):
                cards = telling_of(scene, number, index).beat.operations
                if len(cards) == 1 and suits(cards[0].outcome):
                    return f"{self.url('board')}?round={number}&beat={index}"
        raise LookupError("The campaign has no such beat. Choose another SEED.")


def take_all(camera):
    with translation.override(camera.language):
        group = Group(TITLE[camera.language])
        arriving(camera, group)
        group.play(rounds=2)
        planning(camera, group)
        group.play(rounds=4)
        looking_back(camera, group)
        hosting(camera, group)


def arriving(camera, group):
    invite(group.gm, Role.PLAYER)
    group.campaign.invitations.update(token=f"{TOKEN}-{camera.language}")
    with override_settings(PUBLIC_URL=ADDRESS, SITE_URL=ADDRESS):
        camera.take("invite", group.gm, group.url("board"), WIDE)
    group.seat_the_players()

    pia = Account.objects.filter(pk=group.pia.account_id)
    pia.update(was_welcomed=False)
    camera.take("welcome", group.pia, group.url("board"), PHONE)
    pia.update(was_welcomed=True)

    def start_the_lesson(page):
        page.locator("main .primary").click()
        page.locator(".spot.taught").wait_for()

    camera.take("lesson", f"newcomer-{camera.language}", reverse("lesson"), PHONE, start_the_lesson)


def planning(camera, group):
    board, game, random = group.url("board"), Game(group.campaign), Random(SEED)

    def choose_a_habitat(page):
        page.locator("#spot-rabbit").tap()
        page.locator("#offers .offer").first.wait_for()

    camera.take("order", group.pia, board, PHONE, choose_a_habitat)

    mission = WrittenOrder("sabotage", "ape", ("players",), note=NOTE[camera.language])
    vote(group.pia, game.number, mission)
    vote(group.jonas, game.number, WrittenOrder("spreading-the-word", "rat", ("players",)))
    vote(group.mara, game.number, mission)
    camera.take("vote", group.pia, board, PHONE)

    vote(group.jonas, game.number, mission)
    for order in resistance_plan(game.rules, game.position, past_of(game), random):
        if "players" not in order.cells:
            group.change(group.leader_of(order.cells[0]), add=[WrittenOrder.of(order)])
    # Pia has read what her teammates did, so no news stands above the plan.
    signed_in(group.pia).post(group.url("catch-up"), headers={"Host": "localhost"})
    camera.take("plan", group.pia, board, PHONE)

    squads = watcher_plan(game.ruleset, game.position, game.capacity, past_of(game), random)
    # The last order is left out, so that the picture shows squads still to be sent.
    group.change(group.gm, add=map(WrittenOrder.of, squads[:-1]), side=Role.GM)
    camera.take("watchers", group.gm, board, WIDE)

    group.call_time()
    camera.take("mission", group.gm, group.url("mission"), WIDE, part=".mission-head")
    group.mission("success")
    group.keep_records()


def looking_back(camera, group):
    loss = group.beat_with(lambda outcome: outcome.lost and not outcome.success)
    # The reason and the dice do not both fit under the map of a short phone.
    tall = PHONE | {"viewport": {"width": 390, "height": 1000}}
    camera.take("lost", group.pia, loss, tall, part=".play-side")
    success = group.beat_with(
        lambda outcome: outcome.effects and not (outcome.lost or outcome.order.is_mission)
    )
    camera.take("telling", group.gm, success, WIDE)
    camera.take("story", group.gm, group.url("history"), WIDE)
    camera.take("house-rules", group.gm, group.url("rules-bands"), WIDE)


def hosting(camera, group):
    backups.back_up_if_changed()
    camera.take("who-will-play", group.gm, reverse("host"), WIDE, part="#reach")
    camera.take("backups", group.gm, reverse("host"), WIDE, part="#backups")
