"""`python -m tests.archive.fixture` writes the kept archive. Once a format is released, its file stays."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

FIXTURE = Path(__file__).with_name("format-1.json")


def main():
    with tempfile.TemporaryDirectory() as folder:
        settings = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
        subprocess.run(
            [sys.executable, "manage.py", "shell", "-c", "from tests.archive.saga import keep; keep()"],
            env=settings | {"INSURGENCY_DATA": folder},
            cwd=FIXTURE.parents[2],
            check=True,
        )


if __name__ == "__main__":
    main()
