FROM python:3.13-slim AS build
WORKDIR /source
RUN pip install --no-cache-dir uv==0.13.15
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/teabot uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-cjk && rm -r /var/lib/apt/lists
RUN useradd --uid 10001 teabot && install -d -o teabot -g teabot -m 700 /data
COPY --from=build /opt/teabot /opt/teabot
# Inside a container, loopback cannot be reached by a published port.
ENV PATH=/opt/teabot/bin:$PATH TEABOT_DATA=/data SLACK_HTTP_HOST=0.0.0.0 TEABOT_HEALTH_PORT=9100
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:' + os.environ['TEABOT_HEALTH_PORT'] + '/health')"]
ENTRYPOINT ["teabot"]
