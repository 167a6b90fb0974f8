# An image that serves a league. docs/install.md says how to use it, and compose.yaml starts it.
FROM debian:13-slim AS build
WORKDIR /liga
COPY run ./
COPY config/packages config/packages
RUN ./run install build package
COPY . .
RUN ./run package

FROM debian:13-slim
# The package brings C, C++ and Python. docs/languages.md names the packages of the other languages.
ARG LANGUAGES="cmake default-jdk-headless python3-numpy"
COPY --from=build /liga/build/package/*.deb /tmp/
# The user is made first, so that the package does not give it another id.
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends passwd \
 && useradd --uid 1000 --user-group --home-dir /var/lib/liga --no-create-home liga \
 && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends /tmp/*.deb curl ${LANGUAGES} \
 && rm -r /tmp/*.deb /var/lib/apt/lists/* \
 && install -d -o liga -g liga -m 700 /var/cache/liga \
 && sed 's/"127.0.0.1:8080"/"0.0.0.0:8080"/' /usr/share/liga/liga.jsonc >/var/lib/liga/liga.jsonc \
 && chown liga:liga /var/lib/liga/liga.jsonc

USER 1000:1000
ENV LIGA_DATA=/var/lib/liga XDG_CACHE_HOME=/var/cache LANG=C.UTF-8
WORKDIR /var/lib/liga
VOLUME /var/lib/liga
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["curl", "-fsS", "http://127.0.0.1:8080/healthz"]
CMD ["liga", "serve", "--listen", "0.0.0.0:8080"]
