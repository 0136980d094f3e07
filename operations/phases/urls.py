from django.urls import path

from . import views

campaign_patterns = [path("run/<slug:phase>/<int:step>/", views.run_phase, name="run-phase")]
