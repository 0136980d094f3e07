import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from insurgency.translation.catalogues import compile_catalogues

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "insurgency.settings")

compile_catalogues(settings.CACHE_DIR)
application = get_wsgi_application()
