from django.urls import include, path

from . import joining, views

table = [
    path("", views.table, name="table"),
    path("invite/", views.invite, name="invite"),
    path("revoke/", views.revoke, name="revoke-invitation"),
    path("leave/", views.leave, name="leave-table"),
    path("seats/<int:number>/invite/", views.invite_to_seat, name="invite-to-seat"),
    path("seats/<int:number>/remove/", views.remove, name="remove-seat"),
]

urlpatterns = [
    path("campaigns/<campaign:ref>/table/", include(table)),
    path("join/<slug:token>/", joining.join, name="join"),
]
