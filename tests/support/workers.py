import pytest

from insurgency.celery import app
from insurgency.host.workers import embedded_workers


@pytest.fixture
def workers(transactional_db):
    """The real Celery workers of `serve`, in this process and on the test database, without beat."""
    # Earlier tests have left their nudges in the queue.
    app.control.purge()
    with embedded_workers() as threads:
        yield
    for thread in threads:
        thread.join()
