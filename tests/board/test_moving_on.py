"""A request makes many queries, and a worker may commit between any two of them."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from unittest.mock import patch

import pytest
from django.db import connection

from operations.features.safekeeping import deleting
from operations.features.story.chronicle import services as stories
from operations.state.database import renew_snapshot, snapshot
from operations.state.reusing import cached, forget_everything
from operations.state.scene import Scene
from tests.corrections.support import undo
from tests.support.cast import Table
from tests.support.pages import without_tokens
from tribes.models import Campaign
from tribes.viewers import Viewer

pytestmark = pytest.mark.django_db(transaction=True)


def elsewhere(move):
    """Runs `move` and commits it on another connection."""

    def commit():
        try:
            move()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as other:
        other.submit(commit).result()


def interrupted(ask, move, query):
    """The answer when `move` comes before that query outside the lock, or None if there are fewer."""
    queries, moved = count(1), []

    def interrupt(execute, sql, *arguments):
        if sql.startswith("SELECT") and not connection.in_atomic_block and next(queries) == query:
            moved.append(elsewhere(move))
        return execute(sql, *arguments)

    with connection.execute_wrapper(interrupt):
        response = ask()
    return response if moved else None


def after(move, service):
    """The service, with `move` committed elsewhere just before its first call."""
    moves = [move]

    def call(*arguments):
        if moves:
            elsewhere(moves.pop())
        return service(*arguments)

    return call


def before_the_seal(table):
    table.roll_unrest()
    table.order("recruitment", "rabbit", "players")
    table.order("sabotage", "rat", "badger-1")
    table.watch("raid", "rat")
    return table.call_time


def before_the_records(table):
    before_the_seal(table)()
    table.mission("success")
    return table.keep_records


def before_an_undo(table):
    before_the_records(table)()
    return lambda: undo(table)


@pytest.mark.parametrize("moment", [before_the_seal, before_the_records, before_an_undo])
@pytest.mark.parametrize(
    ("name", "role", "query"), [("board", "gm", 4), ("board", "player", 7), ("table-screen", "gm", 5)]
)
def test_a_page_shows_one_state_and_leaves_nothing_stale_behind(table, name, role, query, moment):
    def page():
        return table.get(role, name)

    move, before = moment(table), without_tokens(page())
    forget_everything()
    assert without_tokens(interrupted(page, move, query)) == before
    after = without_tokens(page())
    forget_everything()
    assert before != after == without_tokens(page())


def test_real_dice_that_race_an_undo_are_answered():
    table = Table()
    seal = before_the_seal(table)
    Campaign.objects.update(real_dice="all")
    client = table.clients["gm"]
    for query in count(4):
        seal()
        roll = partial(client.post, table.url("execution-dice"), {"step": table.campaign.step})
        if (response := interrupted(roll, partial(undo, table), query)) is None:
            break
        assert response.status_code == 200 and "Success dice" in response.text
    assert query > 7


@pytest.mark.parametrize("moment", [before_the_seal, before_the_records, before_an_undo])
def test_a_refused_form_is_drawn_from_one_state(table, moment):
    def refused():
        return table.clients["gm"].post(table.url("delete-campaign"), {"name": "Another name"})

    move, before = moment(table), without_tokens(refused())
    # The move comes after the viewer is read, and before the write that ends the snapshot.
    with patch.object(deleting, "delete_campaign", after(move, deleting.delete_campaign)):
        response = refused()
    assert response.status_code == 422 and "Another name" in response.text
    assert before != without_tokens(response) == without_tokens(refused())


def test_a_story_that_was_edited_meanwhile_is_not_replaced_when_its_form_is_answered_again(planning):
    story = stories.write_story(planning.pia, 1, "First words.")
    stories.edit_story(planning.pia, story.key, story.edits, "Newer words.", False)
    address, client = planning.url("edit-story", 1, story.key) + "?form=one", planning.clients["player"]
    late = {"text": "Late words.", "readers": "everyone", "edits": story.edits}
    with patch.object(stories, "edit_story", after(planning.call_time, stories.edit_story)):
        response = client.post(address, late)
    assert response.status_code == 422 and "Newer words." in response.text
    assert client.post(address, late).status_code == 302


def test_a_snapshot_ends_with_a_write_and_the_next_read_begins_another(table):
    def name():
        return Campaign.objects.get().name

    def rename(to):
        elsewhere(lambda: Campaign.objects.update(name=to))

    with snapshot():
        first = name()
        rename("Second")
        assert name() == first
        table.roll_unrest()
        assert name() == "Second"
        rename("Third")
        assert name() == "Second"
        Campaign.objects.update(embeddable=True)
        assert name() == "Third"
        rename("Fourth")
        renew_snapshot()
        assert name() == "Fourth"


@cached
def count_events(scene):
    return scene.events().count()


def test_what_is_made_from_an_outdated_scene_is_not_kept(table):
    scene = Scene(Viewer.unseated(table.campaign))
    table.roll_unrest()
    made = count_events(scene)
    table.call_time()
    assert count_events(scene) > made
