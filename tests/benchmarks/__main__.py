"""`python -m tests.benchmarks [NAME...]` runs each named module's `main()`, or all of them.

They share one temporary data folder, with the product's own settings. Targets are ratios within one run.
"""

import os
import pkgutil
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django
from django.core.management import call_command

HERE = Path(__file__).parent
NAMES = [
    found.name for found in pkgutil.iter_modules([str(HERE)]) if found.name not in ("__main__", "measure")
]


def main(names):
    if unknown := set(names) - set(NAMES):
        sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(NAMES)}.")
    with tempfile.TemporaryDirectory(prefix="insurgency-benchmark-") as folder:
        for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
            os.environ.pop(name, None)
        data = Path(folder) / "data"
        data.mkdir()
        os.environ |= {
            "INSURGENCY_DATA": str(data),
            "DJANGO_SETTINGS_MODULE": "insurgency.settings",
            "INSURGENCY_HOSTS": "testserver",
        }
        django.setup()
        call_command("migrate", verbosity=0)
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
        for name in names or NAMES:
            print(f"\n== {name}")
            import_module(f"tests.benchmarks.{name}").main()


main(sys.argv[1:])
