FROM python:3.11-slim AS build
WORKDIR /source
# The dependencies come first, so that a change to the code does not install them again.
COPY requirements.txt constraints.txt ./
RUN python -m venv /opt/deckhand \
    && /opt/deckhand/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN /opt/deckhand/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
COPY --from=build /opt/deckhand /opt/deckhand
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home deckhand \
    && install --directory --owner deckhand --group deckhand --mode 700 /data
ENV PATH=/opt/deckhand/bin:$PATH \
    XDG_DATA_HOME=/data \
    DECKHAND_METRICS_PORT=9464
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["python", "-m", "deckhand.health_check"]
ENTRYPOINT ["deckhand"]
CMD ["serve"]
