from django.contrib.auth.views import LogoutView
from django.urls import path

from . import gm_views, guest_views, reset, views

urlpatterns = [
    path("", views.account, name="account"),
    path("login/", views.SignInView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", views.ChangePassword.as_view(), name="password_change"),
    path("reset/", reset.ask, name="password_reset"),
    path("reset/sent/", reset.sent, name="password_reset_done"),
    path("reset/<uidb64>/<token>/", reset.ChoosePassword.as_view(), name="password_reset_confirm"),
    path("guest/<slug:token>/", guest_views.personal_link, name="personal-link"),
    path("link/kept/", guest_views.keep_link, name="keep-personal-link"),
    path("link/new/", guest_views.replace_link, name="replace-personal-link"),
    path("new/", guest_views.become_account, name="become-account"),
    path("gm/<slug:token>/", gm_views.become_gm, name="become-gm"),
    path("arrive/<int:account_id>/<slug:proof>/", guest_views.arrive, name="arrive"),
    path("first/<slug:token>/", views.first_account, name="first-account"),
]
