# From the repository's root: docker build --file deploy/Dockerfile --tag lockball-host .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
# If a match panics, it then costs only its own room.
ENV CARGO_PROFILE_RELEASE_PANIC=unwind
RUN cargo build --release --locked --features host --bin lockball

FROM debian:bookworm-slim
COPY --from=build /source/target/release/lockball /usr/local/bin/lockball
RUN install -d -o 1000 -g 1000 /data
USER 1000:1000
WORKDIR /data
EXPOSE 4433/udp 8080/tcp
ENTRYPOINT ["lockball", "host", "--listen", "0.0.0.0:4433", "--http", "0.0.0.0:8080"]
