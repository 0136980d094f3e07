from django.urls import path

from . import views

campaign_patterns = [
    path("dice/", views.dice, name="dice"),
    path("rounds/<int:number>/dice/", views.dice, name="round-dice"),
]
