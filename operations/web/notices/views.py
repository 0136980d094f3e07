from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import get_text_list
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from insurgency import smtp
from insurgency.host.address import site_url
from operations.features.by_post.notices import services
from operations.features.by_post.notices.addresses import bot_invitation, masked
from operations.features.by_post.notices.reading import recent_deliveries, webhook_of
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import render_scene
from tribes.access import campaign_view
from tribes.form_pages import form_page, posted, refusals_on
from tribes.links import is_local
from tribes.viewers import Viewer

from .forms import WebhookForm


@campaign_view(policy.SET_NOTICES)
@sensitive_post_parameters("address")
@form_page
def notices(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    webhook = webhook_of(viewer.campaign)
    language = webhook.language if webhook else get_language()
    form = WebhookForm(posted(request), initial={"language": language})
    if form.is_valid():
        with refusals_on(form, "address"):
            services.set_webhook(viewer.own_seat, **form.cleaned_data)
            messages.success(request, _("The channel is saved. Send a test to see that it works."))
            return redirect(viewer.url("notices"))
    return render_scene(
        request,
        Scene(viewer),
        "notices/notices.html",
        form=form,
        channel=(_("The bot's channel") if webhook.channel else masked(webhook.address)) if webhook else "",
        open_seats=bool(webhook and webhook.open_seats),
        bot_invitation=bot_invitation(),
        deliveries=recent_deliveries(viewer.campaign),
        mail_configured=smtp.is_configured(),
        links_are_local=is_local(site_url()),
    )


@campaign_view(policy.SET_NOTICES, back="notices")
@require_POST
def test_webhook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.send_test(viewer.own_seat)
    messages.info(request, _("The test is on its way. Its result shows under “Deliveries”."))
    return redirect(viewer.url("notices"))


@campaign_view(policy.SET_NOTICES)
@require_POST
def remove_webhook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.remove_webhook(viewer.own_seat)
    messages.success(request, _("The channel is disconnected."))
    return redirect(viewer.url("notices"))


@campaign_view(policy.NUDGE)
@require_POST
def nudge(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    unreached = services.nudge_the_awaited(viewer.own_seat)
    messages.success(request, _("The nudge is on its way."))
    if unreached:
        names = get_text_list([seat.name for seat in unreached], _("and"))
        messages.info(request, _("Neither mail nor a notification reaches %(names)s.") % {"names": names})
    return redirect(viewer.url("board"))
