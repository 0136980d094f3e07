"""A file that a worker, beat or the bot touches for as long as it is in touch with Redis or Discord."""

from pathlib import Path
from typing import Any

from celery import bootsteps
from django.core.management.base import CommandParser

from insurgency.celery import SWEEP_SECONDS, app
from insurgency.errors import HostError


def add_argument(parser: CommandParser) -> None:
    parser.add_argument(
        "--heartbeat",
        type=_claim,
        metavar="FILE",
        help="touch this file every few seconds, for a health check",
    )


def _claim(name: str) -> Path:
    """Checks now that the file can be written, and removes the last run's, which would look healthy."""
    file = Path(name)
    try:
        file.touch()
        if file.stat().st_size:
            raise HostError(f"The heartbeat file {file} exists and is not empty. Choose another name.")
        file.unlink()
    except OSError as error:
        raise HostError(f"Cannot write the heartbeat file {file}: {error.strerror}") from error
    return file


def from_worker(file: Path) -> None:
    class Heartbeat(bootsteps.StartStopStep):
        """Touches the file while the worker has Redis. Celery stops this step when the connection is lost."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        ticking: Any = None

        def start(self, parent: Any) -> None:
            file.touch()
            self.ticking = parent.timer.call_repeatedly(SWEEP_SECONDS, file.touch)

        def stop(self, parent: Any) -> None:
            if self.ticking:
                self.ticking.cancel()

        shutdown = stop

    app.steps["consumer"].add(Heartbeat)
