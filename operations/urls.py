"""A subject's `urlpatterns` go at the root, and its `campaign_patterns` under a campaign's address."""

from importlib import import_module

from django.urls import include, path

from .subjects import subject_modules

import_module("tribes.access")  # Registers the `campaign` converter.

_urls = subject_modules("urls")

urlpatterns = [
    *(route for urls in _urls for route in getattr(urls, "urlpatterns", [])),
    path(
        "campaigns/<campaign:ref>/",
        include([route for urls in _urls for route in getattr(urls, "campaign_patterns", [])]),
    ),
]
