from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from operations.features.missions.stat_blocks import Figures

register = template.Library()


@register.filter
def figures(rows: Figures) -> SafeString:
    return format_html(
        '<dl class="figures">{}</dl>', format_html_join("", "<div><dt>{}</dt><dd>{}</dd></div>", rows)
    )
