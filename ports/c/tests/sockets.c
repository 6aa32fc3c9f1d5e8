// Sockets and the lobby, on loopback. Nothing here depends on how fast the machine is.

#define _POSIX_C_SOURCE 200809L

#include <stdlib.h>

#include "check.h"

#ifdef LOCKBALL_SOCKETS

#ifdef _WIN32
#include <windows.h>
static void nap(void) { Sleep(4); }
#else
#include <time.h>
static void nap(void) { nanosleep(&(struct timespec){.tv_nsec = 4000000}, NULL); }
#endif

// MOST_NAPS only turns a hang into a failure.
enum { PATIENCE_MS = 120000, MOST_NAPS = 30000, AGREED_TICKS = 30 };
#define UNTIL(condition) for (int naps = 0; !(condition); nap(), EXPECT(++naps < MOST_NAPS))

// A port on loopback, or the relay that LOCKBALL_TEST_RELAY names there.
static const char *place = "127.0.0.1:0";

typedef struct {
    MEMORY(memory, LOCKBALL_SESSION_SIZE);
    LockballSession *session;
    LockballTransport *transport;
    bool has_seen_leaving;
} Machine;

static Machine machines[2];
static MEMORY(start_memory, LOCKBALL_WORLD_SIZE);

static void run_frame(Machine *machine) {
    uint64_t now = 0;
    uint8_t message[LOCKBALL_MAX_MESSAGE];
    LockballEnvelope envelope;
    LockballNotice notice;
    GIVES(OK, lockball_transport_now(machine->transport, &now));
    while (lockball_transport_receive(machine->transport, message, sizeof message, &envelope) == LOCKBALL_STATUS_OK) {
        GIVES(OK, lockball_session_handle_message(machine->session, now, envelope.address, message, envelope.length));
    }
    while (lockball_session_poll(machine->session, now, &notice) == LOCKBALL_STATUS_OK) {
        machine->has_seen_leaving |= notice.kind == LOCKBALL_NOTICE_KIND_LEFT;
    }
    while (lockball_session_poll_transmit(machine->session, now, message, sizeof message, &envelope) == LOCKBALL_STATUS_OK) {
        GIVES(OK, lockball_transport_send(machine->transport, message, &envelope));
    }
}

// Plays until the second machine has found enough hashes equal to the first's.
static void agree(void) {
    LockballStats stats = {0};
    GIVES(OK, lockball_session_set_input(machines[1].session, &(LockballInput){.throttle = 127, .steer = 40}));
    UNTIL(stats.agreed_ticks >= AGREED_TICKS) {
        run_frame(&machines[0]);
        run_frame(&machines[1]);
        GIVES(OK, lockball_session_stats(machines[1].session, &stats));
    }
    EXPECT(stats.desyncs == 0);
}

static void become_ready(LockballTransport *transport) {
    UNTIL(lockball_transport_poll(transport, NULL) != LOCKBALL_STATUS_EMPTY) {}
    GIVES(OK, lockball_transport_poll(transport, NULL));
}

static void fail_with(LockballTransport *transport, const char *words) {
    LockballText why;
    UNTIL(lockball_transport_poll(transport, NULL) != LOCKBALL_STATUS_EMPTY) {}
    GIVES(IO, lockball_transport_poll(transport, &why));
    EXPECT(strstr(why.text, words) != NULL);
    GIVES(OK, lockball_transport_close(transport, PATIENCE_MS));
}

static LockballTransport *join(const LockballLink *link, bool is_spectator, const uint8_t *ticket) {
    LockballTransport *transport = NULL;
    GIVES(OK, lockball_lobby_join(link, is_spectator, ticket, NULL, &transport, NULL));
    return transport;
}

static void gather(LockballLobby *lobby, uint32_t still_awaited) {
    uint32_t awaited = UINT32_MAX;
    UNTIL(awaited == still_awaited) GIVES(OK, lockball_lobby_poll(lobby, &awaited));
}

static LockballSeating seating_of(LockballTransport *transport) {
    LockballSeating seating;
    become_ready(transport);
    GIVES(OK, lockball_transport_seating(transport, &seating));
    return seating;
}

static LockballLink with_wrong_key(LockballLink link) {
    char *last = &link.text[strlen(link.text) - 1];
    *last = *last == '0' ? '1' : '0';
    LockballLink wrong;
    GIVES(OK, lockball_link_parse(link.text, &wrong, NULL));
    return wrong;
}

static void connect_client(const LockballLink *link) {
    Machine *client = &machines[1];
    LockballClientSettings settings = {.timeout_ms = PATIENCE_MS};
    memcpy(settings.key, link->key, sizeof settings.key);
    GIVES(OK, lockball_random_secret(settings.ticket));
    GIVES(OK, lockball_transport_connect(link, &client->transport, NULL));
    become_ready(client->transport);
    GIVES(OK, lockball_client_init(client->memory, sizeof client->memory, standard_game(), &settings, &client->session));
}

static void a_link_reads_as_pasted_and_holds_any_host(const LockballLink *link) {
    char pasted[LOCKBALL_LINK_SIZE + 8], host[254] = {0};
    LockballLink read;
    LockballText why;
    snprintf(pasted, sizeof pasted, "  %s\r\n", link->text);
    GIVES(OK, lockball_link_parse(pasted, &read, NULL));
    EXPECT(memcmp(&read, link, sizeof read) == 0);

    memset(host, 'a', sizeof host - 1);
    GIVES(OK, lockball_link_set_host(&read, host, NULL));
    EXPECT(strstr(read.text, host) != NULL && strcmp(strrchr(read.text, ':'), strrchr(link->text, ':')) == 0);
    GIVES(ARGUMENT, lockball_link_set_host(&read, "two words", &why));
    EXPECT(strstr(why.text, "host") != NULL);
    GIVES(ARGUMENT, lockball_link_parse("lockball://127.0.0.1:4433/ab/cd", &read, &why));
    EXPECT(strstr(why.text, "certificate") != NULL);

    LockballTransport *transport = NULL;
    memset(&read, 'x', sizeof read);
    GIVES(ARGUMENT, lockball_transport_connect(&read, &transport, NULL));
    GIVES(ARGUMENT, lockball_transport_listen("localhost", &transport, &read, &why));
    EXPECT(strstr(why.text, "IP:PORT") != NULL && transport == NULL);
    GIVES(NULL, lockball_transport_close(transport, 0));
}

static void a_client_agrees_with_its_server_and_says_goodbye(void) {
    Machine *server = &machines[0], *client = &machines[1];
    LockballLink link;
    LockballText text;
    LockballServerSettings settings = {.wait_for = 1, .timeout_ms = 10 * PATIENCE_MS};
    GIVES(OK, lockball_transport_listen(place, &server->transport, &link, NULL));
    memcpy(settings.key, link.key, sizeof settings.key);
    GIVES(OK, lockball_server_init(server->memory, sizeof server->memory, standard_game(), kickoff(start_memory), &settings,
                                   NULL, 0, &server->session, NULL));

    const LockballLink wrong = with_wrong_key(link);
    connect_client(&wrong);
    UNTIL(lockball_session_ending(client->session, &text) == LOCKBALL_STATUS_OK) run_frame(client);
    EXPECT(strstr(text.text, "key is wrong") != NULL);
    GIVES(OK, lockball_transport_close(client->transport, PATIENCE_MS));

    connect_client(&link);
    agree();
    GIVES(EMPTY, lockball_transport_seating(client->transport, &(LockballSeating){0}));
    GIVES(EMPTY, lockball_transport_take_dial_error(client->transport, &text));
    GIVES(EMPTY, lockball_transport_take_warning(server->transport, &text));
    bool is_relayed = true;
    UNTIL(!is_relayed) GIVES(OK, lockball_transport_is_relayed(client->transport, 0, &is_relayed));
    GIVES(EMPTY, lockball_transport_is_relayed(client->transport, 1, &is_relayed));
    LockballLink present;
    GIVES(OK, lockball_transport_link(server->transport, &present));
    EXPECT(strcmp(present.text, link.text) == 0);
    EXPECT(!server->has_seen_leaving);
    GIVES(OK, lockball_session_leave_now(client->session));
    run_frame(client);
    GIVES(OK, lockball_transport_close(client->transport, PATIENCE_MS));
    UNTIL(server->has_seen_leaving) run_frame(server);
    GIVES(OK, lockball_transport_close(server->transport, PATIENCE_MS));
}

static void seat_peer(uint32_t index, const char *expected_setup) {
    Machine *peer = &machines[index];
    uint8_t setup[LOCKBALL_MAX_SETUP];
    size_t length = 0;
    const LockballSeating seating = seating_of(peer->transport);
    EXPECT(seating.index == index && seating.players == 2 && seating.spectators == 0 && seating.late_peers == 0);
    GIVES(OK, lockball_transport_setup(peer->transport, setup, sizeof setup, &length));
    EXPECT(length == strlen(expected_setup) && memcmp(setup, expected_setup, length) == 0);
    const LockballPeerSettings settings = {seating.index, seating.players, seating.spectators, 3, 30, PATIENCE_MS};
    GIVES(OK, lockball_peer_init(peer->memory, sizeof peer->memory, standard_game(), kickoff(start_memory), &settings, NULL, 0,
                                 &peer->session, NULL));
}

static void two_peers_meet_in_a_lobby_and_agree(void) {
    static const uint8_t too_long[LOCKBALL_MAX_SETUP + 1] = {0};
    LockballLobby *lobby = NULL;
    LockballLink link;
    LockballTransport **host = &machines[0].transport;
    GIVES(OK, lockball_lobby_open(place, 2, 0, &lobby, &link, NULL));
    gather(lobby, 1);
    GIVES(REFUSED, lockball_lobby_start(lobby, NULL, 0, host, NULL));
    const LockballLink wrong = with_wrong_key(link);
    fail_with(join(&wrong, false, NULL), "key is wrong");

    machines[1].transport = join(&link, false, NULL);
    gather(lobby, 0);
    GIVES(EMPTY, lockball_transport_poll(machines[1].transport, NULL));
    GIVES(ARGUMENT, lockball_lobby_start(lobby, too_long, sizeof too_long, host, NULL));
    GIVES(OK, lockball_lobby_start(lobby, (const uint8_t *)"seed 1", 6, host, NULL));
    GIVES(REFUSED, lockball_lobby_start(lobby, NULL, 0, host, NULL));
    GIVES(OK, lockball_lobby_close(lobby, PATIENCE_MS));
    seat_peer(0, "seed 1");
    seat_peer(1, "seed 1");
    agree();
    GIVES(OK, lockball_transport_close(machines[0].transport, PATIENCE_MS));
    GIVES(OK, lockball_transport_close(machines[1].transport, PATIENCE_MS));
}

static void seats_are_kept_for_tickets_and_latecomers(void) {
    LockballLobby *lobby = NULL;
    LockballTransport *host = NULL;
    LockballLink link, other;
    uint8_t ticket[LOCKBALL_SECRET_SIZE];
    GIVES(OK, lockball_random_secret(ticket));
    GIVES(OK, lockball_lobby_open(place, 3, 1, &lobby, &link, NULL));
    GIVES(ARGUMENT, lockball_lobby_reserve(lobby, 0, ticket, NULL));
    GIVES(OK, lockball_lobby_reserve(lobby, 2, ticket, NULL));
    GIVES(OK, lockball_lobby_wait_for(lobby, 2, NULL));
    LockballTransport *guest = join(&link, false, ticket);
    gather(lobby, 0);
    GIVES(OK, lockball_lobby_start(lobby, NULL, 0, &host, NULL));
    GIVES(OK, lockball_lobby_close(lobby, PATIENCE_MS));
    const LockballSeating first = seating_of(guest);
    EXPECT(first.index == 2 && first.late_peers == (1 << 1 | 1 << 3) && memcmp(first.ticket, ticket, sizeof ticket) == 0);

    GIVES(EMPTY, lockball_transport_link_to(guest, 1, &other));
    GIVES(OK, lockball_transport_link_to(guest, 0, &other));
    GIVES(OK, lockball_transport_close(guest, PATIENCE_MS));
    guest = join(&other, false, first.ticket);
    EXPECT(seating_of(guest).index == 2);
    LockballTransport *spectator = join(&link, true, NULL);
    EXPECT(seating_of(spectator).index == 3);
    GIVES(OK, lockball_transport_close(spectator, PATIENCE_MS));
    GIVES(OK, lockball_transport_close(guest, PATIENCE_MS));

    LockballText error = {{0}};
    UNTIL(lockball_transport_take_dial_error(host, &error) == LOCKBALL_STATUS_OK) {}
    EXPECT(error.text[0] != 0);
    GIVES(OK, lockball_transport_close(host, PATIENCE_MS));
}

static void guests_hear_that_the_host_has_gone(void) {
    LockballLobby *lobby = NULL;
    LockballLink link;
    GIVES(OK, lockball_lobby_open(place, 3, 0, &lobby, &link, NULL));
    LockballTransport *guest = join(&link, false, NULL);
    gather(lobby, 1);
    GIVES(OK, lockball_lobby_close(lobby, PATIENCE_MS));
    fail_with(guest, "closed the lobby");
}

#ifdef __linux__
// Each guest is seen at 127.0.0.1, so one that listens at another address is as if behind a router.
static void guests_that_cannot_meet_are_named(void) {
    LockballLobby *lobby = NULL;
    LockballTransport *first = NULL, *second = NULL;
    LockballLink link;
    LockballText warning;
    GIVES(OK, lockball_lobby_open("127.0.0.1:0", 3, 0, &lobby, &link, NULL));
    GIVES(OK, lockball_lobby_join(&link, false, NULL, "127.0.0.2:0", &first, NULL));
    gather(lobby, 1);
    GIVES(OK, lockball_lobby_join(&link, false, NULL, "127.0.0.2:0", &second, NULL));
    fail_with(second, "peer 2 and peer 1 cannot reach each other");
    GIVES(OK, lockball_lobby_take_warning(lobby, &warning));
    EXPECT(strstr(warning.text, "peer 2 was turned away") != NULL);
    GIVES(OK, lockball_lobby_close(lobby, PATIENCE_MS));
    GIVES(OK, lockball_transport_close(first, PATIENCE_MS));
}
#endif

static void a_dead_port_gives_no_answer(const LockballLink *dead) {
    LockballTransport *transport = NULL;
    GIVES(OK, lockball_transport_connect(dead, &transport, NULL));
    GIVES(EMPTY, lockball_transport_poll(transport, NULL));
    fail_with(transport, "no answer");
}

void test_sockets(void) {
    LockballTransport *transport = NULL;
    LockballLink dead;
    const char *relay = getenv("LOCKBALL_TEST_RELAY");
    if (relay != NULL) place = relay;
    GIVES(OK, lockball_transport_listen(place, &transport, &dead, NULL));
    GIVES(OK, lockball_transport_close(transport, PATIENCE_MS));
    a_dead_port_gives_no_answer(&dead);
    EXPECT((strncmp(dead.text, "lockball+http", 13) == 0) == (relay != NULL));
    a_link_reads_as_pasted_and_holds_any_host(&dead);
    a_client_agrees_with_its_server_and_says_goodbye();
    two_peers_meet_in_a_lobby_and_agree();
    seats_are_kept_for_tickets_and_latecomers();
    guests_hear_that_the_host_has_gone();
#ifdef __linux__
    guests_that_cannot_meet_are_named();
#endif
}

#endif
