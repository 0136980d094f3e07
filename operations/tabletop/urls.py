from django.urls import path

from . import dice_views, spoken_views, views

campaign_patterns = [
    path("at-the-table/", views.at_the_table, name="at-the-table"),
    path("screen/", views.table_screen, name="table-screen"),
    path("as-spectator/", views.as_spectator, name="as-spectator"),
    path("dice/unrest/", dice_views.unrest_dice, name="unrest-dice"),
    path("dice/execution/", dice_views.execution_dice, name="execution-dice"),
    path("plan/lock/", spoken_views.lock, name="lock-watchers"),
    path("plan/unlock/", spoken_views.unlock, name="unlock-watchers"),
    path("plan/show/", spoken_views.show, name="show-plan"),
    path("plan/spoken/", spoken_views.spoken_plan, name="spoken-plan"),
    path("plan/spoken/ready/", spoken_views.ready, name="spoken-ready"),
    path("plan/spoken/new/", spoken_views.edit_order, name="add-spoken-order"),
    path("plan/spoken/<int:number>/", spoken_views.edit_order, name="edit-spoken-order"),
    path("plan/spoken/<int:number>/remove/", spoken_views.remove_order, name="remove-spoken-order"),
]
