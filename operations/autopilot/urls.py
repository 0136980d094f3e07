from django.urls import path

from . import views

urlpatterns = [path("solo/", views.solo, name="start-solo")]

campaign_patterns = [
    path("autopilot/", views.autopilot, name="autopilot"),
    path("rehearse/", views.rehearse, name="rehearse"),
    path("organisers/<int:number>/", views.make_organiser, name="make-organiser"),
]
