FROM python:3.11-slim-trixie AS build
RUN pip install --no-cache-dir "uv>=0.13,<0.14"
ENV UV_PROJECT_ENVIRONMENT=/opt/insurgency UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The packages first, so that a change of our own code does not fetch them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY README.md LICENSE ./
COPY insurgency insurgency
COPY tribes tribes
COPY operations operations
COPY templates templates
COPY static static
COPY docs docs
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim-trixie
# Backups need the client programs in the version of the server in docker-compose.yml.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home insurgency \
    && install -d -m 700 -o insurgency -g insurgency /data
COPY --from=build /opt/insurgency /opt/insurgency
# There is no USER, since platforms mount a volume as root's. Each command hands /data to this user,
# and becomes that user, before it does anything else.
ENV PATH=/opt/insurgency/bin:$PATH HOME=/data INSURGENCY_DATA=/data INSURGENCY_IMAGE_USER=10001 PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["insurgency", "serve", "--host", "0.0.0.0", "--no-browser"]
