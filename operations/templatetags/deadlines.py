from django import template

from ..deadlines.clock import moment_words

register = template.Library()
register.filter("moment", moment_words)
