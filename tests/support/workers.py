import pytest

from insurgency.celery import app
from insurgency.host.workers import EmbeddedWorkers


@pytest.fixture
def workers(transactional_db):
    """The real Celery workers of `serve`, in this process and on the test database, without beat."""
    # Earlier tests have left their nudges in the queue.
    app.control.purge()
    running = EmbeddedWorkers(beat=False)
    running.start()
    yield running
    running.stop()
    running.join()
