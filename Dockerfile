FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY service service
RUN python -m venv /opt/poker-dice \
    && /opt/poker-dice/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres]'

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home dice && install -d -o dice /data
COPY --from=build /opt/poker-dice /opt/poker-dice
ENV PATH=/opt/poker-dice/bin:$PATH POKER_DICE_HOST=0.0.0.0 POKER_DICE_PORT=8000
USER 10001
# Where sqlite:///games.db puts its file.
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['POKER_DICE_PORT']), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["poker-dice", "serve"]
