# From the repository's root: docker build -f deploy/Dockerfile -t amble .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /amble ./cmd/amble

FROM scratch
COPY --from=build /amble /amble
USER 65532:65532
EXPOSE 7777/tcp 7777/udp
# Arguments are added to these. To serve a level of your own, copy it in and name it in CMD.
ENTRYPOINT ["/amble", "serve", "--listen", ":7777", "--json"]
