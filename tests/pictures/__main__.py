"""`python -m tests.pictures [NAME...]` makes the named pictures of the guides again, or all of them.

It plays a seeded campaign in a temporary data folder, and writes `docs/pictures/LANGUAGE/NAME.webp`.
"""

import os
import sys

import django
from django.core.management import call_command

os.environ.pop("DATABASE_URL", None)
# Playwright keeps an event loop in this thread, which Django would take for async code.
os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.support.settings", "DJANGO_ALLOW_ASYNC_UNSAFE": "true"}
django.setup()

from .camera import cameras  # noqa: E402
from .scenes import NAMES, take_all  # noqa: E402


def main(names):
    if unknown := set(names) - set(NAMES):
        sys.exit(f"No picture {', '.join(sorted(unknown))}. There are: {', '.join(NAMES)}.")
    call_command("migrate", verbosity=0)
    with cameras(names or NAMES) as each_language:
        for camera in each_language:
            take_all(camera)


main(sys.argv[1:])
