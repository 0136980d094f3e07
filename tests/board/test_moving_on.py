"""A page is read in many queries, and a worker may move the round on between any two of them."""

from itertools import count, takewhile

import pytest
from django.db import connection, transaction

from operations.play.undoing import undo
from operations.state.reusing import forget_everything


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
    return lambda: undo(table.gm, "round", table.campaign.step)


def interrupted(client, url, move, query):
    """The answer when `move` comes before that query, or None if the page makes fewer."""
    queries, moved = count(1), []

    def interrupt(execute, *arguments):
        if not moved and next(queries) == query:
            moved.append(True)
            move()
        return execute(*arguments)

    forget_everything()
    with transaction.atomic(), connection.execute_wrapper(interrupt):
        response = client.get(url)
        transaction.set_rollback(True)
    return response if moved else None


@pytest.mark.parametrize("moment", [before_the_seal, before_the_records, before_an_undo])
@pytest.mark.parametrize(("name", "role"), [("board", "gm"), ("board", "player"), ("table-screen", "gm")])
def test_a_page_is_still_drawn_when_the_round_moves_on_under_it(table, name, role, moment):
    move, client = moment(table), table.clients[role]
    answers = (interrupted(client, table.url(name), move, query) for query in count(1))
    statuses = {answer.status_code for answer in takewhile(bool, answers)}
    assert statuses and statuses <= {200, 302}
