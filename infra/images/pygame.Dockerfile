# The base is a Debian or Ubuntu.
ARG BASE=debian:bookworm-slim
FROM $BASE

RUN [ -e /usr/lib/python3/dist-packages/pygame ] \
  || { apt-get update && apt-get install --yes --no-install-recommends python3-pygame && rm -r /var/lib/apt/lists/*; }
RUN ln -sf /usr/bin/python3 /usr/local/bin/python3

COPY grader/src/runtimes/python/driver/ grader/src/runtimes/pygame/driver/ /opt/playmark/driver/
RUN python3 -m compileall -q --invalidation-mode=unchecked-hash /opt/playmark/driver && chmod -R a+rX /opt/playmark

USER 65534:65534
