"""Django's settings. A host changes them through the environment variables in docs/reference/server.md."""

from datetime import timedelta
from urllib.parse import urlsplit

import django_stubs_ext
import truststore
from django.utils.functional import lazy

from insurgency import environment, paths
from insurgency.files import kept_secret_key

# This patch lets annotations such as ModelForm[Cell] be evaluated at run time.
django_stubs_ext.monkeypatch()
# Discord, mail and Redis are checked against the system's certificates, since Python may come with none.
truststore.inject_into_ssl()

# The installation

DEBUG = environment.flag("INSURGENCY_DEBUG")
DATA_DIR = environment.data_dir()
CACHE_DIR = DATA_DIR / "cache"
# The key is read lazily, so that a command which signs nothing leaves the data folder alone.
SECRET_KEY = environment.secret_key() or lazy(kept_secret_key, str)(DATA_DIR)

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = environment.url("REDIS_URL", {"redis", "rediss"}, "redis://host:6379/0")

# The site's address

PUBLIC_URL = environment.site_url()
# Links in invitations and notices begin with this. Without a public address, see host/address.py.
SITE_URL = PUBLIC_URL or "http://127.0.0.1:8000"
_host = urlsplit(SITE_URL).hostname or ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", f"[{_host}]" if ":" in _host else _host]
ALLOWED_HOSTS += environment.words("INSURGENCY_HOSTS")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "insurgency.web.errors.csrf_failure"

# With real dice, the form of the largest round has a field for each of some 3,000 rolls.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 4000

HTTPS = SITE_URL.startswith("https:")
TRUSTED_PROXY = environment.proxy("127.0.0.1" if HTTPS else "")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
# HSTS for subdomains and preloading would bind the host's other sites, which is not ours to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers ignore this header over plain HTTP on a LAN, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

# Requests

INSTALLED_APPS = [
    "tribes",
    "operations",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
]

MIDDLEWARE = [
    "insurgency.host.ways_in.middleware",
    "django.middleware.security.SecurityMiddleware",
    "insurgency.web.static.StaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "insurgency.web.middleware.no_store",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "insurgency.host.pausing.middleware",
    "operations.api.door.middleware",
    "insurgency.web.too_large.middleware",
    "operations.web.repeats.middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tribes.accounts.preferences.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "insurgency.web.unsent.middleware",
    "operations.web.hosting.moved.middleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "operations.state.database.middleware",
]

ROOT_URLCONF = "insurgency.urls"
WSGI_APPLICATION = "insurgency.wsgi.application"
# The limit is a little over the largest upload, a 50 MB archive, so that the form can refuse that itself.
MAX_REQUEST_BYTES = 64 * 1024 * 1024
# A backup holds every campaign of a server.
MAX_BACKUP_BYTES = 4000 * 1024 * 1024

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.TEMPLATES],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "insurgency.web.drafts.context",
                "insurgency.web.refreshes.context",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

# The address changes whenever a static file does, so browsers may cache the files for good.
STATIC_URL = f"/static/{paths.static_fingerprint()}/"
STATICFILES_DIRS = [
    paths.STATIC,
    ("pictures", paths.PICTURES),
    ("plotly", paths.plotly_script().parent),
    ("swagger", paths.library_folder("ninja") / "static" / "ninja"),
]
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'"],
        # Plotly styles its charts inline, and draws PNGs through data: and blob: images.
        "style-src": ["'self'", "'unsafe-inline'"],
        "img-src": ["'self'", "data:", "blob:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Accounts

AUTH_USER_MODEL = "tribes.Account"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "/accounts/login/"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = LOGIN_URL
# Weeks can pass between game nights.
SESSION_COOKIE_AGE = 90 * 24 * 3600

# A whole table shares one address, so only the pair is locked, never the address or the name alone.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "tribes.accounts.devices.address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_USERNAME_FORM_FIELD = "username"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [CACHE_DIR / "locale"]
TIME_ZONE = "UTC"

# Mail and webhooks

_mail = environment.mail()
# These two flags cover only the environment. `insurgency.smtp` adds what the host has set in the browser.
MAIL_CONFIGURED = bool(_mail)
MAIL_SENDER_IS_SET = bool(environment.text("EMAIL_FROM"))
EMAIL_BACKEND = "insurgency.smtp.StoredBackend"
vars().update(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.sender(_host)

# A campaign's webhook may point at these servers as well as at Discord's own.
WEBHOOK_ORIGINS = environment.origins("INSURGENCY_WEBHOOK_ORIGINS")
# Only the tests set this, to their stand-in for a push service. No host can.
PUSH_STAND_INS: list[str] = []

# The bot runs only with a token. The two addresses can point it at a stand-in for Discord.
DISCORD_TOKEN = environment.text("INSURGENCY_DISCORD_TOKEN").removeprefix("Bot ")
DISCORD_API = environment.text("INSURGENCY_DISCORD_API", "https://discord.com/api/v10")
DISCORD_GATEWAY = environment.text("INSURGENCY_DISCORD_GATEWAY", "wss://gateway.discord.gg/")

# Logs go to standard error, which leaves standard output to the commands that print JSON.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "filters": {
        "host_setting": {"()": "insurgency.web.logs.NameTheHostSetting"},
        "outage": {"()": "insurgency.web.logs.ReportAnOutageOnce"},
        "stopping": {"()": "insurgency.web.logs.SkipRequestsCutOffByStopping"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "INFO" if DEBUG else "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO" if DEBUG else "WARNING"},
        # Refusals and 404s are everyday answers, and their paths can hold an invitation's token.
        "django.request": {"level": "ERROR", "filters": ["outage"]},
        "django.security.DisallowedHost": {"filters": ["host_setting"]},
        "django.security.csrf": {"filters": ["host_setting"]},
        "uvicorn.error": {"filters": ["stopping"]},
    },
}
