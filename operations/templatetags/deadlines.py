from django import template

from insurgency.moments import moment_words

register = template.Library()
register.filter("moment", moment_words)
