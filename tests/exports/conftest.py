from tests.history.conftest import saga  # noqa: F401
