from django import template
from django.http import HttpRequest

from operations.features.advisors.lesson.reading import way_back
from operations.reading.campaigns import CampaignCard
from operations.web.lesson.views import CAME_FROM
from tribes.access import account_of

register = template.Library()


@register.simple_tag
def learners_table(request: HttpRequest) -> CampaignCard | None:
    return way_back(account_of(request), request.session.get(CAME_FROM))
