# The base needs Python 3.10 or newer on PATH, with the turtle module.
ARG BASE=python:3.10-slim-bookworm
FROM $BASE

# Python's public images leave out the standard library's bytecode, which a read-only container can't write for itself.
RUN { [ -e /usr/local/bin/python3 ] || ln -s "$(command -v python3)" /usr/local/bin/python3; } \
  && library=$(python3 -c 'import os; print(os.path.dirname(os.__file__))') \
  && test -e "$library/turtle.py" \
  && python3 -m compileall -q -x '/(test|tests|site-packages|lib2to3|idlelib)/' "$library"

# For rubrics that run a student's own tests.
RUN python3 -c 'import pytest' 2>/dev/null || python3 -m pip install --no-cache-dir 'pytest==8.*'

COPY grader/src/runtimes/python/driver/ grader/src/runtimes/python-turtle/driver/ /opt/playmark/driver/
RUN python3 -m compileall -q --invalidation-mode=unchecked-hash /opt/playmark/driver && chmod -R a+rX /opt/playmark

USER 65534:65534
