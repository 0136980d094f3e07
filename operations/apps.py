from importlib import import_module

from django.apps import AppConfig

from .subjects import subject_modules


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        subject_modules("happenings")
        subject_modules("receivers")
        # The web process queues the phases by name, so it must know them too.
        import_module("operations.tasks")
