#!/usr/bin/env python3
"""Insurgency's one entry point. Start with `python3 manage.py serve`."""

from insurgency.cli import main

if __name__ == "__main__":
    main()
