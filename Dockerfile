FROM python:3.13-slim-trixie

# For backup and restore. Its version must be at least that of the server in compose.yaml.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source/
RUN pip install --no-cache-dir --no-deps /source

# A new volume takes its owner and mode from this folder.
RUN useradd --uid 1000 --user-group --create-home soigneur \
    && install -d -o soigneur -g soigneur -m 700 /data
USER 1000:1000
WORKDIR /data
ENV SOIGNEUR_HOME=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000

# Nothing answers until the migrations have run, which the workers rely on.
HEALTHCHECK --interval=10s --timeout=10s --start-period=10m \
    CMD ["python", "-c", "from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:8000/healthz', timeout=5)"]
CMD ["soigneur", "up", "--host", "0.0.0.0", "--port", "8000"]
