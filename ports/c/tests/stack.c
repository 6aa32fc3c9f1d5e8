// Prints the stack that calls take on Linux, and fails if making a session takes 4 KB.

#include <ucontext.h>

#include "check.h"

enum { PAINT = 0xa5, MOST_TO_MAKE_A_SESSION = 4096 };

static MEMORY(game_memory, LOCKBALL_GAME_SIZE);
static MEMORY(world_memory, LOCKBALL_WORLD_SIZE);
static MEMORY(memory, LOCKBALL_SESSION_SIZE);
static LockballGame *game;
static LockballWorld *world;
static LockballSession *session;
static LockballStatus status;

static void make_game(void) { status = lockball_game_init(game_memory, sizeof game_memory, NULL, NULL, 0, &game, NULL); }

static void make_world(void) {
    static const LockballSeat seats[] = {{LOCKBALL_BLUE, 0}, {LOCKBALL_ORANGE, 0}};
    status = lockball_world_kickoff(world_memory, sizeof world_memory, game, seats, 2, 1, &world);
}

static void make_peer(void) {
    static const LockballPeerSettings settings = {.players = 2};
    status = lockball_peer_init(memory, sizeof memory, game, world, &settings, NULL, 0, &session, NULL);
}

static void make_client(void) {
    static const LockballClientSettings settings = {.ticket = {1}};
    status = lockball_client_init(memory, sizeof memory, game, &settings, &session);
}

static void make_server(void) {
    static const LockballServerSettings settings = {.wait_for = 1};
    status = lockball_server_init(memory, sizeof memory, game, world, &settings, NULL, 0, &session, NULL);
}

static void conformance(void) {
    static LockballText report;
    status = lockball_conformance_run(&report, NULL);
}

static size_t measure(const char *what, void (*call)(void)) {
    static unsigned char stack[1 << 19];
    ucontext_t here, there;
    memset(stack, PAINT, sizeof stack);
    getcontext(&there);
    there.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    there.uc_link = &here;
    makecontext(&there, call, 0);
    swapcontext(&here, &there);
    size_t used = sizeof stack;
    while (used > 0 && stack[sizeof stack - used] == PAINT) used--;
    printf("%-16s %6zu bytes of stack\n", what, used);
    if (status != LOCKBALL_STATUS_OK) exit(EXIT_FAILURE);
    return used;
}

int main(void) {
    measure("a game", make_game);
    measure("a world", make_world);
    measure("conformance", conformance);
    bool fits = measure("a peer", make_peer) < MOST_TO_MAKE_A_SESSION;
    fits &= measure("a client", make_client) < MOST_TO_MAKE_A_SESSION;
    fits &= measure("a server", make_server) < MOST_TO_MAKE_A_SESSION;
    return fits ? EXIT_SUCCESS : EXIT_FAILURE;
}
