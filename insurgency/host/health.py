"""A container's health check. It runs every few seconds, so it loads neither Django nor Celery."""

import sys
import time
from argparse import ArgumentParser
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from insurgency.errors import HostError

STALE_SECONDS = 30


def web_status(port: int) -> int:
    """Returns the status of /healthz on this computer, or raises `HostError` if nothing answers."""
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status
    except (OSError, HTTPException) as error:
        raise HostError(f"The web server on port {port} does not answer: {error}") from error


def check_heartbeat(file: Path) -> None:
    if not file.exists():
        raise HostError(f"There is no heartbeat in {file}: the process has not reached Redis or Discord yet.")
    if (age := abs(time.time() - file.stat().st_mtime)) > STALE_SECONDS:
        raise HostError(
            f"The last heartbeat is {age:.0f} s old: the process is stuck, or has lost its connection."
        )


def main() -> None:
    parser = ArgumentParser(prog="python -m insurgency.host.health", description="Exit 1 if it is unwell.")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--port", type=int, help="of a web server on this machine")
    what.add_argument("--heartbeat", type=Path, metavar="FILE", help="of a worker or of beat")
    asked = parser.parse_args()
    try:
        if asked.heartbeat:
            check_heartbeat(asked.heartbeat)
        elif (status := web_status(asked.port)) != 200:
            raise HostError(f"/healthz answers {status}.")
    except HostError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
