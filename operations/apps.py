from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        # The web process queues tasks by name, so it must know them too.
        from operations import tasks, wiring  # noqa: F401
        from operations.state.game import happened

        happened.connect(wiring.react)
