# Targets: `app` (the default), and `worker`, whose EXTRA names the CuPy build (docs/install.md).
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS base
COPY --from=ghcr.io/astral-sh/uv:latest /uv /usr/local/bin/uv
ENV UV_PYTHON_INSTALL_DIR=/opt/python UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 \
    VIRTUAL_ENV=/opt/kernelwatch PATH=/opt/kernelwatch/bin:$PATH KERNELWATCH_DATA=/data
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates libatomic1 \
        git openssh-client \
    && rm -rf /var/lib/apt/lists/* \
    && uv venv --python 3.11 /opt/kernelwatch \
    && useradd --uid 10001 --create-home --groups video kernelwatch \
    && install -d -o kernelwatch -m 700 /data
VOLUME /data
ENTRYPOINT ["kernelwatch"]

FROM base AS worker
ARG EXTRA=
# A Jetson needs older wheels than the locked ones.
RUN --mount=target=/source cd /source \
    && case "$EXTRA" in jetpack* | cuda102) lock=/dev/null ;; *) lock=requirements/runtime.lock ;; esac \
    && KERNELWATCH_SKIP_UI=1 uv pip install --only-binary :all: --no-binary kernelwatch \
        --constraint "$lock" ".${EXTRA:+[$EXTRA]}"
USER kernelwatch
CMD ["worker"]

FROM base AS app
RUN --mount=target=/source cd /source \
    && uv pip install --constraint requirements/runtime.lock . && rm -rf /root/.npm
USER kernelwatch
EXPOSE 8000
CMD ["serve", "--no-worker", "--host", "0.0.0.0"]
