import gzip
import os
from types import SimpleNamespace

import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from insurgency.paths import plotly_script


@pytest.mark.django_db
def test_pages_are_never_cached_and_load_nothing_from_other_hosts(client):
    response = client.get("/healthz")
    assert response.status_code == 200
    assert response["Cache-Control"] == "no-store"
    assert "default-src 'self'" in response["Content-Security-Policy"]


@pytest.mark.django_db
def test_plotly_is_served_compressed_and_cached_for_good(client):
    response = client.get(static("plotly/plotly.min.js"), headers={"Accept-Encoding": "gzip"})
    assert "immutable" in response["Cache-Control"]
    assert gzip.decompress(response.content) == plotly_script().read_bytes()
    again = {"Accept-Encoding": "gzip", "If-None-Match": response["ETag"]}
    assert client.get(static("plotly/plotly.min.js"), headers=again).status_code == 304


@pytest.mark.django_db
def test_a_librarys_file_is_served_where_paths_have_backslashes(client, monkeypatch):
    # Django's finder knows a library's folder only by the system's own separator.
    monkeypatch.setattr(finders, "os", SimpleNamespace(sep="\\", path=os.path))
    response = client.get(static("swagger/swagger-ui.css"), headers={"Accept-Encoding": "gzip"})
    assert b".swagger-ui" in gzip.decompress(response.content)
