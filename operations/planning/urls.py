from django.urls import path

from . import views

campaign_patterns = [
    path("plan/", views.plan, name="plan"),
    path("plan/ready/", views.ready, name="ready"),
    path("plan/orders/new/", views.edit_order, name="add-order"),
    path("plan/orders/<int:number>/", views.edit_order, name="edit-order"),
    path("plan/orders/<int:number>/remove/", views.remove_order, name="remove-order"),
    path("plan/watchers/new/", views.edit_watcher_order, name="add-watcher-order"),
    path("plan/watchers/<int:number>/", views.edit_watcher_order, name="edit-watcher-order"),
    path("plan/watchers/<int:number>/remove/", views.remove_watcher_order, name="remove-watcher-order"),
]
