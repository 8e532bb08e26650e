// Walks up some stairs, and then joins a Go server if one is named. It is C99 and C++, with POSIX's sockets.
//
//   go run ./examples/udp -listen 127.0.0.1:7778
//   walk 127.0.0.1 7778

#define _POSIX_C_SOURCE 200809L

#include <amble.h>
#include <netdb.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static void fail(const char *cause) {
  fprintf(stderr, "walk: %s\n", cause);
  exit(1);
}

static void check(amble_status status) {
  if (status != AMBLE_OK) fail(amble_last_error());
}

static amble_vec3 vec(double x, double y, double z) {
  amble_vec3 v = {x, y, z};
  return v;
}

static void climb_stairs(amble_engine engine) {
  amble_handle mesh, level, world;
  check(amble_mesh_new(engine, &mesh));
  check(amble_mesh_add_box(engine, mesh, vec(-20, -1, -20), vec(20, 0, 20), 0, "grass"));
  for (int i = 1; i <= 8; i++) {
    check(amble_mesh_add_box(engine, mesh, vec(-2, 0, -20), vec(2, 0.2 * i, -0.5 * i), 0, "stone"));
  }
  check(amble_level_new(engine, mesh, &level));
  check(amble_world_new(engine, level, NULL, &world));

  uint32_t hero;
  check(amble_character_spawn(engine, world, vec(0, 0, 2), 0, "{\"walk_speed\": 5}", &hero));
  amble_input input;
  memset(&input, 0, sizeof input);
  input.move.y = 1;
  for (int tick = 0; tick < 120; tick++) {
    check(amble_character_set_input(engine, world, hero, &input));
    check(amble_world_step(engine, world));
  }

  amble_character_state state;
  check(amble_character_read(engine, world, hero, &state));
  printf("climbed %.1f m, and stands on %s\n", state.position.y, state.ground.surface);
}

static int open_socket(const char *host, const char *port) {
  struct addrinfo want, *found;
  memset(&want, 0, sizeof want);
  want.ai_socktype = SOCK_DGRAM;
  int error = getaddrinfo(host, port, &want, &found);
  if (error != 0) fail(gai_strerror(error));
  int link = socket(found->ai_family, SOCK_DGRAM, 0);
  if (link < 0 || connect(link, found->ai_addr, found->ai_addrlen) != 0) fail("cannot open a socket");
  freeaddrinfo(found);
  return link;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void receive_packets(amble_engine engine, amble_handle client, int link) {
  uint8_t packet[1200];
  uint32_t messages; // the game's own, for amble_client_message
  struct pollfd waiting = {link, POLLIN, 0};
  while (poll(&waiting, 1, 0) > 0) {
    ssize_t size = recv(link, packet, sizeof packet, 0);
    if (size > 0) check(amble_client_receive(engine, client, packet, (size_t)size, &messages));
  }
}

static void send_packets(amble_engine engine, amble_handle client, int link) {
  uint8_t packet[1200];
  uint32_t count;
  check(amble_client_flush(engine, client, &count));
  for (uint32_t i = 0; i < count; i++) {
    size_t size;
    check(amble_client_packet(engine, client, i, packet, sizeof packet, &size));
    send(link, packet, size, 0); // or it is lost, which the protocol allows for
  }
}

static void play(amble_engine engine, int link) {
  amble_handle client;
  check(amble_client_new(engine, NULL, 0, 0, 0, &client));
  amble_sample sample;
  memset(&sample, 0, sizeof sample);
  sample.move.y = 1;

  amble_pose eyes = {{0, 0, 0}, {0, 0, 0, 1}};
  for (double last = now(); eyes.position.z > -3;) {
    poll(NULL, 0, 16); // a game would draw here
    double seconds = now() - last;
    last += seconds;
    receive_packets(engine, client, link);
    check(amble_client_sample(engine, client, &sample));
    check(amble_client_advance(engine, client, seconds));
    send_packets(engine, client, link);
    check(amble_player_eyes(engine, client, &eyes));

    char reason[256];
    size_t length;
    check(amble_client_reason(engine, client, reason, sizeof reason, &length));
    if (length > 0) fail(reason);
  }
  printf("joined, and walked 3 m\n");
  check(amble_client_close(engine, client));
  send_packets(engine, client, link);
  close(link);
}

int main(int count, char **arguments) {
  if (count != 1 && count != 3) fail("usage: walk [HOST PORT]");
  amble_engine engine;
  check(amble_engine_new(AMBLE_DIGEST, &engine));
  climb_stairs(engine);
  if (count == 3) play(engine, open_socket(arguments[1], arguments[2]));
  check(amble_engine_dispose(engine));
  return 0;
}
