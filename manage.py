#!/usr/bin/env python3
"""Insurgency's one entry point. Start with `python3 manage.py serve`."""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this is what an older Python gets to see
        sys.exit("Insurgency needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".")

    from insurgency.bootstrap import enter_environment

    enter_environment(sys.argv[1:])

    from insurgency.cli import main

    main()
