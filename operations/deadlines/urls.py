from django.urls import path

from . import views

campaign_patterns = [
    path("deadline/", views.deadline, name="deadline"),
    path("deadline/lift/", views.lift_deadline, name="lift-deadline"),
    path("deadline/pace/", views.set_pace, name="set-pace"),
    path("deadline/start/", views.start_the_clock, name="start-clock"),
]
