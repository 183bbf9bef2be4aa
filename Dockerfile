FROM python:3.15-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY service service
RUN python -m venv /opt/poker-dice \
    && /opt/poker-dice/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres]'

FROM python:3.15-slim
RUN useradd --uid 10001 --no-create-home dice && install -d -o dice /data
COPY --from=build /opt/poker-dice /opt/poker-dice
# No port is set here, so that a host's PORT is honoured. The default is 8000.
ENV PATH=/opt/poker-dice/bin:$PATH POKER_DICE_HOST=0.0.0.0
USER 10001
# Where sqlite:///games.db puts its file.
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import http.client; from poker_dice.settings import read_settings; c = http.client.HTTPConnection('127.0.0.1', read_settings().port, timeout=3); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["poker-dice", "serve"]
