from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from insurgency.rules.checks import problems
from operations.events.phases import OperationReported, RecordsKept
from operations.features.advisors.lesson.arrangement import lesson_ruleset
from operations.features.advisors.lesson.reading import Lesson, lesson_of
from operations.features.advisors.solo.reading.games import best_scores
from operations.features.checking.fairness.verification import verify
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import import_and_sit
from operations.features.safekeeping.forgetting.services import delete_account
from operations.features.safekeeping.restoring.services import after_restore
from operations.models.orders import WrittenOrder
from operations.play import storage
from operations.reading.telling import telling_of
from operations.state.scene import Scene
from tests.support.cast import Table, account, signed_in
from tests.support.pages import soup_of
from tribes.models import Campaign
from tribes.viewers import Viewer

pytestmark = pytest.mark.django_db


class Learner(Table):
    """Pia in her lesson, which she enters by its button."""

    def __init__(self, **fields):
        self.seed, self._draws = "unused", 0
        signed_in("pia").post(reverse("lesson"), fields)
        self.id = lesson_of(account("pia")).pk
        self.pia = self.campaign.seats.get()

    @property
    def scene(self):
        return Scene(Viewer.seated(self.campaign.seats.get()))

    def play(self, *orders):
        """Play a round, and return all that the lesson says of its result."""
        for order in orders:
            self.order(*order)
        number = self.round.number
        self.ready(self.pia)
        scene = self.scene
        beats = [telling_of(scene, number, beat) for beat in range(telling_of(scene, number, 0).last + 1)]
        self.catch_up()
        return " ".join(remark for beat in beats for remark in Lesson(scene, beat).remarks)

    def obey(self):
        orders = [task.order for task in Lesson(self.scene).tasks]
        return self.play(*((order.type, order.habitat, *order.cells) for order in orders))

    def on_screen(self, selector):
        return " ".join(soup_of(self.get("player", "board")).select_one(selector).text.split())

    @property
    def seen(self):
        return [point.was_seen for point in Lesson(self.scene).summary]


def test_the_lessons_rules_are_sound():
    assert not problems(lesson_ruleset())


def test_the_suggested_orders_show_a_new_cell_a_risky_journey_scouting_and_a_strike():
    learner = Learner()
    assert "Tap “Rabbit” on the map" in learner.on_screen("#lesson")
    assert "Your cell: Recruitment · Rabbit" in learner.on_screen("#lesson .no-js")
    assert "you have a new cell" in learner.obey()
    assert learner.position.cells == {"players": None, "rabbit-1": "rabbit"}

    said = learner.obey()
    assert "The journey added to the danger, and so did a hidden patrol" in said and "is lost" in said
    assert learner.position.scouted == ("ape",) and set(learner.position.cells) == {"players", "rabbit-2"}
    assert "from 52% to 77%" in learner.on_screen("#lesson") and learner.seen == []

    assert "Scouting added 4 success dice. A 6: the strike costs" in learner.obey()
    assert all(each.report.success for each in learner.happenings(OperationReported))
    assert learner.seen == [True] * 4 and "fell from 40 to 31" in learner.on_screen("#lesson-summary")
    assert learner.campaign.ended and verify(learner.id) and not best_scores(account("pia"))


def test_a_learner_who_gives_no_order_is_told_of_nothing_that_did_not_happen():
    learner = Learner()
    assert "No cell had an order" in learner.play()
    assert "You have no second cell" in learner.on_screen("#lesson")
    learner.play()
    assert "Nothing is scouted" in learner.on_screen("#lesson")
    learner.play()
    assert learner.seen == [False] * 4 and "kept all their Capacity" in learner.on_screen("#lesson-summary")


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_ordered_the_tasks_are_legal_and_the_remarks_true(seed):
    learner, chance, rules = Learner(), Random(seed), lesson_ruleset().rules
    for number in (1, 2, 3):
        tasks = [WrittenOrder.of(task.order) for task in Lesson(learner.scene).tasks]
        assert {cell for task in tasks for cell in task.cells} == set(learner.position.cells)
        learner.change(learner.pia, add=tasks)
        learner.change(learner.pia, remove=tasks)
        types, capacity = ["recruitment"] * (number == 1) * 3 + list(rules.repertoire), learner.capacity
        cells = learner.position.cells
        said = learner.play(*((chance.choice(types), chance.choice(list(rules.valley)), c) for c in cells))
        kept = learner.happenings(RecordsKept)[-1]
        assert said.count("is lost") == len(kept.lost)
        assert said.count("you have a new cell") == len(kept.after.cells.keys() - cells.keys())
        assert ("The scouting is worth" in said) == bool(kept.after.scouted)
        assert ("the strike costs" in said) == (learner.capacity < capacity)
        assert learner.campaign.ended == (number == 3)


def test_a_person_has_one_lesson_which_is_resumed_or_replaced_once():
    first = Learner()
    first.obey()
    assert Learner().id == first.id and first.round.number == 2
    again = Learner(instead_of=first.id)
    assert again.id != first.id and again.round.number == 1
    assert Learner(instead_of=first.id).id == again.id == Campaign.objects.get().pk


def test_only_ones_own_lesson_can_be_replaced_and_only_ones_own_table_is_named(planning):
    otto = signed_in("otto")
    for value in (planning.id, Learner().id, "x", "9" * 30):
        assert "Paradise" not in otto.get(reverse("lesson"), {"campaign": value}).text
        assert otto.post(reverse("lesson"), {"instead_of": value, "campaign": value}).status_code == 302
    assert Campaign.objects.count() == 3


def test_a_visitor_signs_in_first_as_for_a_solo_game():
    assert Client().get(reverse("lesson")).url == f"{reverse('login')}?next={reverse('lesson')}"


def test_the_learner_keeps_their_seat_and_is_told_when_it_is_their_move(planning):
    Table("Another valley").roll_unrest()
    order, client = planning.order("purge", "ape", "players"), signed_in("pia")
    planning.ready(planning.pia)
    board = client.post(reverse("lesson"), {"campaign": planning.id}).url
    back = soup_of(client.get(board)).select_one("#way-back")
    assert back["href"] == planning.url("board") and "Your move" not in back.text
    assert planning.plan() == [order] and planning.campaign.seats.get(pk=planning.pia.pk).ready

    planning.campaign.seats.update(ready=False)
    for address in (board, back["data-news"]):
        assert "Your move" in soup_of(client.get(address)).select_one("#way-back").text


def test_a_lesson_is_no_campaign_of_the_accounts(planning, monkeypatch):
    monkeypatch.setattr(storage, "MAX_CAMPAIGNS", 2)
    learner, pia = Learner(), account("pia")
    storage.require_a_free_seat(pia)
    assert not pia.started_campaigns.exists()
    home = signed_in("pia").get(reverse("home"))
    assert learner.url("board") not in home.text
    assert soup_of(home).select_one("#to-the-lesson a")["href"] == reverse("lesson")
    assert signed_in("pia").get(reverse("app")).url == planning.url("board")
    assert not learner.scene.actions & {"switch-sides", "invite", "correct", "undo", "leave", "end-campaign"}


def test_a_lesson_goes_on_after_a_restore_imports_as_a_plain_campaign_and_goes_with_its_account():
    learner = Learner()
    after_restore()
    assert "you have a new cell" in learner.obey()
    copy = import_and_sit(export(learner.id), account("greta")).campaign
    assert not copy.is_lesson and copy.round_number == 2
    delete_account(account("pia"))
    assert learner.campaign.deleted_at
