import threading

import pytest
from celery import shared_task
from django.db import transaction

from insurgency import celery
from insurgency.celery import PHASES, nudge
from tests.support.waiting import wait_until

heard = []
release = threading.Event()


@shared_task
def note(word):
    heard.append((word, threading.current_thread().name))


@shared_task(name="background.dawdle")
def dawdle():

    heard.append(("dawdling", threading.current_thread().name))
    release.wait(60)


@pytest.fixture(autouse=True)
def fresh(monkeypatch):
    heard.clear()
    release.clear()
    monkeypatch.setattr(celery, "_publisher", celery._Publisher())
    yield
    release.set()


@pytest.fixture
def queue_in_redis(redis_server, settings, monkeypatch, transactional_db):
    settings.REDIS_URL = redis_server.url
    monkeypatch.setattr(celery, "app", celery.make_app())
    return redis_server


def test_a_long_background_task_does_not_hold_up_a_phase(workers):
    nudge(dawdle)
    wait_until(lambda: heard)
    nudge(note, "phase")
    wait_until(lambda: len(heard) == 2, "the phase", seconds=30)
    release.set()
    assert heard == [("dawdling", "worker-background"), ("phase", "worker-phases")]


def test_a_nudge_is_sent_only_if_its_transaction_commits(workers):
    with transaction.atomic():
        nudge(note, "rolled back")
        transaction.set_rollback(True)
    with transaction.atomic():
        nudge(note, "committed")
    assert wait_until(lambda: heard)[0][0] == "committed"


def test_a_nudge_reaches_redis(queue_in_redis):
    nudge(note, "hello")
    assert wait_until(lambda: queue_in_redis.client().llen(PHASES)) == 1


@pytest.mark.parametrize(("fault", "repair"), [("stop", "start"), ("freeze", "thaw")])
def test_with_redis_away_a_nudge_gives_up_and_later_ones_do_not_wait(queue_in_redis, caplog, fault, repair):
    getattr(queue_in_redis, fault)()
    nudge(note, "first")
    assert celery._publisher.quiet_until
    celery._publisher.quiet_until = float("inf")
    wait_until(lambda: "left to the sweep" in caplog.text)

    getattr(queue_in_redis, repair)()
    nudge(note, "while quiet")
    assert queue_in_redis.client().llen(PHASES) == 0

    celery._publisher.quiet_until = 0
    nudge(note, "afterwards")
    assert wait_until(lambda: queue_in_redis.client().llen(PHASES)) == 1


def test_a_process_without_a_worker_knows_the_tasks_that_it_queues(installation):
    code = "from insurgency.celery import app; print(*app.tasks)"
    assert "operations.insurgency" in installation.python(code).split()
