// Two peers play a one-minute rollback match over a lossy link, and must end on the same hash.
// A real game runs one peer, and has its own clock, socket and gamepad where this has the network and the bot.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "lockball.h"

enum { PEERS = 2, SEED = 7 };

// uint64_t gives the alignment that lockball asks for.
#define MEMORY(name, size) uint64_t name[(size) / sizeof(uint64_t)]

typedef struct {
    MEMORY(session_memory, LOCKBALL_SESSION_SIZE);
    MEMORY(bot_memory, LOCKBALL_BOT_SIZE);
    LockballSession *session;
    LockballBot *bot;
    bool finished;
} Player;

// False ends a polling loop. Any error ends the program.
static bool check(LockballStatus status) {
    if (status != LOCKBALL_STATUS_OK && status != LOCKBALL_STATUS_EMPTY) {
        fprintf(stderr, "error: %s\n", lockball_status_message(status));
        exit(EXIT_FAILURE);
    }
    return status == LOCKBALL_STATUS_OK;
}

static LockballGame *one_minute_game(void) {
    static MEMORY(rules_memory, LOCKBALL_RULES_SIZE);
    static MEMORY(game_memory, LOCKBALL_GAME_SIZE);
    LockballRules *rules = NULL;
    LockballGame *game = NULL;
    check(lockball_rules_init(rules_memory, sizeof rules_memory, &rules));
    check(lockball_rules_set(rules, "match-seconds", "60", NULL));
    check(lockball_game_init(game_memory, sizeof game_memory, rules, NULL, 0, &game, NULL));
    return game;
}

static void join(Player *player, uint32_t index, const LockballGame *game) {
    const LockballSeat seats[PEERS] = {{LOCKBALL_BLUE, 0}, {LOCKBALL_ORANGE, 0}};
    MEMORY(start_memory, LOCKBALL_WORLD_SIZE);
    LockballWorld *start = NULL;
    check(lockball_world_kickoff(start_memory, sizeof start_memory, game, seats, PEERS, SEED, &start));

    // No spectators, 3 ticks of input delay, up to 30 ticks of prediction, and the usual timeout.
    const LockballPeerSettings settings = {index, PEERS, 0, 3, 30, 0};
    check(lockball_peer_init(player->session_memory, sizeof player->session_memory, game, start, &settings, NULL, 0,
                             &player->session, NULL));
    check(lockball_bot_init(player->bot_memory, sizeof player->bot_memory, index, SEED, &player->bot));
}

static void on_notice(Player *player, const LockballNotice *notice) {
    if (notice->kind == LOCKBALL_NOTICE_KIND_NEED_INPUT) {
        LockballSessionView view;
        LockballInput input;
        check(lockball_session_view(player->session, &view));
        check(lockball_bot_play(player->bot, view.game, view.predicted, &input));
        check(lockball_session_set_input(player->session, &input));
    } else if (notice->kind == LOCKBALL_NOTICE_KIND_FINISHED) {
        player->finished = true;
    } else if (notice->kind == LOCKBALL_NOTICE_KIND_DESYNC || notice->kind == LOCKBALL_NOTICE_KIND_ABORTED) {
        fprintf(stderr, "error: the peers have parted\n");
        exit(EXIT_FAILURE);
    }
}

// Receive, simulate, send. A game would then draw the view's predicted world.
static void run_frame(Player *player, LockballNetwork *network, uint64_t now_us) {
    uint8_t message[LOCKBALL_MAX_MESSAGE];
    LockballEnvelope envelope;
    LockballNotice notice;
    while (check(lockball_network_receive(network, message, sizeof message, &envelope))) {
        check(lockball_session_handle_message(player->session, now_us, envelope.address, message, envelope.length));
    }
    while (check(lockball_session_poll(player->session, now_us, &notice))) {
        on_notice(player, &notice);
    }
    while (check(lockball_session_poll_transmit(player->session, now_us, message, sizeof message, &envelope))) {
        check(lockball_network_send(network, message, &envelope));
    }
}

static void report(const Player *player) {
    LockballSessionView view;
    LockballWorldInfo info;
    LockballStats stats;
    uint64_t hash = 0;
    check(lockball_session_view(player->session, &view));
    check(lockball_session_stats(player->session, &stats));
    check(lockball_world_info(view.confirmed, &info));
    check(lockball_world_hash(view.confirmed, &hash));
    printf("peer %d: %d-%d after %" PRIu32 " ticks and %" PRIu64 " rollbacks, hash %016" PRIx64 "\n", view.slot,
           info.score[LOCKBALL_BLUE], info.score[LOCKBALL_ORANGE], info.tick, stats.rollbacks, hash);
}

int main(void) {
    static Player players[PEERS];
    const LockballGame *game = one_minute_game();
    for (uint32_t index = 0; index < PEERS; index++) {
        join(&players[index], index, game);
    }

    // A round trip of 100 ms, 10 ms of jitter and 5% loss.
    const LockballNetworkSettings link = {SEED, PEERS, 100, 10, 50};
    static MEMORY(network_memory, LOCKBALL_NETWORK_SIZE);
    static uint8_t in_flight[(size_t)PEERS * LOCKBALL_STORAGE_PER_MACHINE];
    LockballNetwork *network = NULL;
    check(lockball_network_init(network_memory, sizeof network_memory, &link, in_flight, sizeof in_flight, &network,
                                NULL));

    while (!players[0].finished || !players[1].finished) {
        uint32_t index = 0;
        uint64_t now_us = 0;
        check(lockball_network_next_frame(network, &index, &now_us));
        run_frame(&players[index], network, now_us);
    }
    report(&players[0]);
    report(&players[1]);
    return EXIT_SUCCESS;
}
