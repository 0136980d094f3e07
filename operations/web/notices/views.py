from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import get_text_list
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from insurgency import smtp
from insurgency.host.address import site_url
from operations.features.by_post.notices import services
from operations.features.by_post.notices.addresses import bot_invitation, masked
from operations.features.by_post.notices.reading import recent_deliveries, webhook_of
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button, campaign_form, render_scene
from tribes.form_pages import posted, refusals_on
from tribes.links import is_local

from .forms import WebhookForm


@campaign_form(policy.SET_NOTICES)
@sensitive_post_parameters("address")
def notices(request: HttpRequest, scene: Scene) -> HttpResponse:
    webhook = webhook_of(scene.campaign)
    language = webhook.language if webhook else get_language()
    form = WebhookForm(posted(request), initial={"language": language})
    if form.is_valid():
        with refusals_on(form, "address"):
            services.set_webhook(scene.viewer.own_seat, **form.cleaned_data)
            messages.success(request, _("The channel is saved. Send a test to see that it works."))
            return redirect(scene.viewer.url("notices"))
    return render_scene(
        request,
        scene,
        "notices/notices.html",
        form=form,
        channel=(_("The bot's channel") if webhook.channel else masked(webhook.address)) if webhook else "",
        open_seats=bool(webhook and webhook.open_seats),
        bot_invitation=bot_invitation(),
        deliveries=recent_deliveries(scene.campaign),
        mail_configured=smtp.is_configured(),
        links_are_local=is_local(site_url()),
    )


@campaign_button(policy.SET_NOTICES, back="notices")
def test_webhook(request: HttpRequest, scene: Scene) -> None:
    services.send_test(scene.viewer.own_seat)
    messages.info(request, _("The test is on its way. Its result shows under “Deliveries”."))


@campaign_button(policy.SET_NOTICES)
def remove_webhook(request: HttpRequest, scene: Scene) -> HttpResponse:
    services.remove_webhook(scene.viewer.own_seat)
    messages.success(request, _("The channel is disconnected."))
    return redirect(scene.viewer.url("notices"))


@campaign_button(policy.NUDGE)
def nudge(request: HttpRequest, scene: Scene) -> None:
    unreached = services.nudge_the_awaited(scene.viewer.own_seat)
    messages.success(request, _("The nudge is on its way."))
    if unreached:
        names = get_text_list([seat.name for seat in unreached], _("and"))
        messages.info(request, _("Neither mail nor a notification reaches %(names)s.") % {"names": names})
