"""The command line behind both `manage.py` and the installed `insurgency` script."""

import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "insurgency.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(sys.argv)
