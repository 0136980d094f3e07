from django.urls import path

from . import views

campaign_patterns = [
    path("key-events/", views.key_events, name="key-events"),
    path("key-events/new/", views.write, name="add-key-event"),
    path("key-events/<int:number>/", views.write, name="edit-key-event"),
    path("key-events/<int:number>/delete/", views.delete, name="delete-key-event"),
    path("key-events/<int:number>/fire/", views.fire, name="fire-key-event"),
    path("key-events/<int:number>/postpone/", views.postpone, name="postpone-key-event"),
    path("key-events/<int:number>/drop/", views.drop, name="drop-key-event"),
    path("key-events/<int:number>/put-back/", views.put_back, name="put-back-key-event"),
]
