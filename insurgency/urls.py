from django.urls import include, path
from django.views.i18n import set_language

from insurgency.manual import views as manual
from insurgency.web.drafts import change_hands
from insurgency.web.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("drafts/", change_hands, name="drafts"),
    path("language/", set_language, name="set_language"),
    path("help/", manual.contents, name="help"),
    path("help/<slug:name>/", manual.read, name="help-page"),
    path("accounts/", include("tribes.accounts.urls")),
    path("host/", include("operations.web.hosting.urls")),
    path("", include("operations.web.urls")),
]

handler400 = "insurgency.web.errors.bad_request"
handler500 = "insurgency.web.errors.server_error"
