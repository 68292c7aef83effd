# From the repository's root: docker build -f deploy/Dockerfile -t pbem .
FROM python:3.11-slim AS build
COPY pyproject.toml hatch_build.py constraints.txt README.md LICENSE /source/
COPY pbem /source/pbem
COPY templates /source/templates
COPY migrations /source/migrations
RUN python -m venv /opt/pbem && /opt/pbem/bin/pip install --no-cache-dir -c /source/constraints.txt '/source[oauth,postgres,web]'

FROM python:3.11-slim
RUN useradd --system --home-dir /var/lib/pbem pbem && install -d -o pbem -g pbem -m 700 /var/lib/pbem
COPY --from=build /opt/pbem /opt/pbem
ENV PATH=/opt/pbem/bin:$PATH PBEM_HOME=/var/lib/pbem
USER pbem
VOLUME /var/lib/pbem
# An orchestrator restarts what is unhealthy, so this asks only whether ticks run. Monitor status --check besides.
HEALTHCHECK --interval=5m --start-period=2m CMD ["pbem", "status", "--alive"]
ENTRYPOINT ["pbem"]
CMD ["run", "--watch"]
