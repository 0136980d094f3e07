from tests.archive.conftest import saga

__all__ = ["saga"]
