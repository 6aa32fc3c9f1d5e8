#include "check.h"

enum { MACHINES = 2, HISTORY = 256 };

static MEMORY(session_memory[MACHINES], LOCKBALL_SESSION_SIZE);
static MEMORY(history[MACHINES], (size_t)HISTORY * LOCKBALL_WORLD_SIZE);
static MEMORY(start_memory, LOCKBALL_WORLD_SIZE);
static LockballSession *sessions[MACHINES];
// The latest notice of each kind that machine 1 was given.
static LockballNotice latest[LOCKBALL_NOTICE_KIND_DROPPED + 1];
static uint8_t latest_chat[LOCKBALL_MAX_CHAT];
static LockballCommand latest_command = {.size = sizeof latest_command};

static void run(int seconds) {
    static MEMORY(network_memory, LOCKBALL_NETWORK_SIZE);
    static uint8_t storage[(size_t)MACHINES * LOCKBALL_STORAGE_PER_MACHINE];
    const LockballNetworkSettings link = {.seed = 1, .machines = MACHINES, .latency_ms = 60, .loss_permille = 20};
    LockballNetwork *network = NULL;
    GIVES(OK, lockball_network_init(network_memory, sizeof network_memory, &link, storage, sizeof storage, &network, NULL));
    memset(latest, 0, sizeof latest);
    for (int frame = 0; frame < seconds * 60 * MACHINES; frame++) {
        uint32_t machine = 0;
        uint64_t now = 0;
        uint8_t message[LOCKBALL_MAX_MESSAGE];
        LockballEnvelope envelope;
        LockballNotice notice;
        GIVES(OK, lockball_network_next_frame(network, &machine, &now));
        LockballSession *session = sessions[machine];
        while (lockball_network_receive(network, message, sizeof message, &envelope) == LOCKBALL_STATUS_OK) {
            GIVES(OK, lockball_session_handle_message(session, now, envelope.address, message, envelope.length));
        }
        while (lockball_session_poll(session, now, &notice) == LOCKBALL_STATUS_OK) {
            latest[machine == 1 ? notice.kind : LOCKBALL_NOTICE_KIND_NOTHING] = notice;
            size_t length = 0;
            if (notice.kind == LOCKBALL_NOTICE_KIND_CHAT) {
                GIVES(OK, lockball_session_chat_message(session, latest_chat, sizeof latest_chat, &length));
            } else if (notice.kind == LOCKBALL_NOTICE_KIND_CONFIRMED) {
                lockball_session_confirmed_command(session, 0, &latest_command);
            }
        }
        while (lockball_session_poll_transmit(session, now, message, sizeof message, &envelope) == LOCKBALL_STATUS_OK) {
            GIVES(OK, lockball_network_send(network, message, &envelope));
        }
    }
}

static LockballStatus start_peer(LockballPeerSettings settings, size_t history_size, LockballText *why) {
    const uint32_t index = settings.index;
    return lockball_peer_init(session_memory[index], LOCKBALL_SESSION_SIZE, standard_game(), kickoff(start_memory),
                              &settings, history[index], history_size, &sessions[index], why);
}

static void start_server_and_client(uint8_t client_key) {
    const LockballServerSettings server = {.key = {1}, .wait_for = 1};
    const LockballClientSettings client = {.key = {client_key}, .ticket = {9}};
    GIVES(OK, lockball_server_init(session_memory[0], LOCKBALL_SESSION_SIZE, standard_game(), kickoff(start_memory),
                                   &server, NULL, 0, &sessions[0], NULL));
    GIVES(OK, lockball_client_init(session_memory[1], LOCKBALL_SESSION_SIZE, standard_game(), &client, &sessions[1]));
}

static void bad_settings_and_buffers_are_refused(void) {
    LockballText why;
    GIVES(SETTINGS, start_peer((LockballPeerSettings){.players = 2, .input_delay = 61}, 0, &why));
    EXPECT(strstr(why.text, "input delay"));
    GIVES(SHORT, start_peer((LockballPeerSettings){.players = 2}, LOCKBALL_WORLD_SIZE - 1, NULL));
    GIVES(OK, start_peer((LockballPeerSettings){.players = 2}, 0, NULL));
    GIVES(OK, lockball_peer_set_input_delay(sessions[0], 60, NULL));
    GIVES(SETTINGS, lockball_peer_set_input_delay(sessions[0], 61, NULL));

    uint8_t message[LOCKBALL_MAX_MESSAGE] = {0xff, 0xff, 0xff};
    LockballEnvelope envelope;
    LockballStats stats;
    GIVES(SHORT, lockball_session_poll_transmit(sessions[0], 0, message, sizeof message - 1, &envelope));
    GIVES(NULL, lockball_session_poll_transmit(sessions[0], 0, NULL, sizeof message, &envelope));
    GIVES(OK, lockball_session_handle_message(sessions[0], 0, 1, message, 3));
    GIVES(OK, lockball_session_stats(sessions[0], &stats));
    EXPECT(stats.dropped_messages == 1);
}

static void a_planted_desync_comes_with_both_worlds(void) {
    for (uint32_t index = 0; index < MACHINES; index++) {
        const LockballPeerSettings settings = {.index = index, .players = 2, .prediction_window = 30};
        GIVES(OK, start_peer(settings, sizeof history[index], NULL));
    }
    GIVES(OK, lockball_session_corrupt_at(sessions[0], 400));
    run(5);
    const LockballNotice desync = latest[LOCKBALL_NOTICE_KIND_DESYNC];
    LockballSessionView view;
    GIVES(OK, lockball_session_view(sessions[1], &view));
    EXPECT(desync.tick == 400 && desync.address == 0);
    EXPECT(hash_of(view.evidence_ours) == desync.ours && hash_of(view.evidence_theirs) == desync.theirs);
}

static void a_client_drives_its_car_on_the_server(void) {
    start_server_and_client(1);
    const LockballInput reverse = {.throttle = -128, .steer = 127};
    GIVES(OK, lockball_session_set_input(sessions[1], &reverse));
    run(5);
    LockballSessionView view;
    LockballStats stats;
    LockballCar car;
    LockballText ending;
    GIVES(OK, lockball_session_view(sessions[1], &view));
    GIVES(OK, lockball_session_stats(sessions[1], &stats));
    GIVES(OK, lockball_world_car(view.confirmed, view.slot, &car));
    EXPECT(car.state.spin.z < -1 && stats.agreed_ticks > 500 && stats.desyncs == 0 && stats.round_trip_ms >= 60);
    EXPECT(latest[LOCKBALL_NOTICE_KIND_JOINED].slot == view.slot && latest[LOCKBALL_NOTICE_KIND_EVENT_CONFIRMED].event.tick > 0);
    GIVES(EMPTY, lockball_session_ending(sessions[1], &ending));
    GIVES(OK, lockball_session_leave(sessions[1]));
}

static void a_client_with_the_wrong_key_is_told_so(void) {
    start_server_and_client(2);
    run(2);
    LockballText ending;
    GIVES(OK, lockball_session_ending(sessions[1], &ending));
    EXPECT(latest[LOCKBALL_NOTICE_KIND_ABORTED].kind == LOCKBALL_NOTICE_KIND_ABORTED && strstr(ending.text, "key"));
}

static void two_at_one_client_pause_chat_forfeit_and_play_again(void) {
    const LockballServerSettings server = {.key = {1}, .wait_for = 2};
    const LockballClientSettings client = {.key = {1}, .ticket = {9}};
    LockballSessionOptions options = {.size = sizeof options, .rematches = true, .players_may_pause = true,
                                      .players_may_forfeit = true, .local_players = 2, .names = {"Ada", "\n"}};
    LockballText text;
    GIVES(SETTINGS, lockball_client_init_with(session_memory[1], LOCKBALL_SESSION_SIZE, standard_game(), &client, &options,
                                              &sessions[1], &text));
    options.names[1] = "Grace";
    GIVES(OK, lockball_client_init_with(session_memory[1], LOCKBALL_SESSION_SIZE, standard_game(), &client, &options,
                                        &sessions[1], NULL));
    GIVES(OK, lockball_server_init_with(session_memory[0], LOCKBALL_SESSION_SIZE, standard_game(), kickoff(start_memory),
                                        &server, &options, NULL, 0, &sessions[0], NULL));
    GIVES(OK, lockball_server_reserve(sessions[0], 1, client.ticket));
    GIVES(OK, lockball_session_set_local_input(sessions[1], 1, &(LockballInput){.throttle = 127}));
    run(4);
    uint8_t slot = 0;
    LockballSessionView view;
    LockballCar still, driven;
    GIVES(OK, lockball_session_local_slot(sessions[1], 1, &slot));
    GIVES(OK, lockball_session_name(sessions[1], slot, &text));
    GIVES(OK, lockball_session_view(sessions[0], &view));
    GIVES(OK, lockball_world_car(view.confirmed, 0, &still));
    GIVES(OK, lockball_world_car(view.confirmed, 1, &driven));
    EXPECT(slot == 1 && strcmp(text.text, "Grace") == 0 && still.state.velocity.y == 0 && driven.state.velocity.y < -100);

    bool is_paused = false;
    const LockballBall high = {.position = {0, 0, 900}};
    GIVES(REFUSED, lockball_session_set_ball(sessions[1], &high, NULL));
    GIVES(OK, lockball_session_command(sessions[1], &(LockballCommand){.size = sizeof(LockballCommand), .kind = LOCKBALL_PAUSE}));
    GIVES(OK, lockball_session_chat(sessions[0], (const uint8_t *)"gg", 3));
    run(1);
    GIVES(OK, lockball_session_is_paused(sessions[1], &is_paused));
    EXPECT(is_paused && latest_command.kind == LOCKBALL_PAUSE && latest_command.sender == 0);
    EXPECT(latest[LOCKBALL_NOTICE_KIND_CHAT].slot == LOCKBALL_FROM_SERVER && strcmp((char *)latest_chat, "gg") == 0);

    LockballBall ball;
    GIVES(REFUSED, lockball_session_rematch(sessions[0], kickoff(start_memory)));
    GIVES(OK, lockball_session_set_ball(sessions[0], &high, NULL));
    GIVES(OK, lockball_session_command(sessions[1], &(LockballCommand){.size = sizeof(LockballCommand), .kind = LOCKBALL_FORFEIT, .slot = 1}));
    run(1);
    GIVES(OK, lockball_session_view(sessions[1], &view));
    GIVES(OK, lockball_world_ball(view.confirmed, &ball));
    EXPECT(latest[LOCKBALL_NOTICE_KIND_MATCH_OVER].slot == 1 && ball.position.z > 899);
    GIVES(OK, lockball_session_rematch(sessions[0], kickoff(start_memory)));
    run(1);
    EXPECT(latest[LOCKBALL_NOTICE_KIND_REMATCH].kind == LOCKBALL_NOTICE_KIND_REMATCH);
    GIVES(OK, lockball_session_kick(sessions[0], 1));
    GIVES(OK, lockball_session_leave_now(sessions[0]));
    run(1);
    GIVES(OK, lockball_session_ending(sessions[1], &text));
    EXPECT(strstr(text.text, "removed"));
}

static void peers_with_a_capacity_play_in_just_their_size(void) {
    const LockballCapacity capacity = {.size = sizeof capacity, .players = 2, .window = 10};
    const LockballSessionOptions options = {.size = sizeof options, .capacity = &capacity};
    const LockballWorld *start = kickoff(start_memory);
    size_t size = 0;
    void *memory[MACHINES];
    GIVES(OK, lockball_peer_size(&capacity, &size));
    EXPECT(size < LOCKBALL_SESSION_SIZE / 4);
    for (uint32_t index = 0; index < MACHINES; index++) {
        LockballPeerSettings settings = {.index = index, .players = 2, .input_delay = 2, .prediction_window = 9};
        LockballSession **session = &sessions[index];
        void *exact = memory[index] = malloc(size);
        GIVES(SETTINGS, lockball_peer_init_with(exact, size, standard_game(), start, &settings, &options, NULL, 0, session, NULL));
        settings.prediction_window = 8;
        GIVES(SHORT, lockball_peer_init_with(exact, size - 1, standard_game(), start, &settings, &options, NULL, 0, session, NULL));
        GIVES(OK, lockball_peer_init_with(exact, size, standard_game(), start, &settings, &options, NULL, 0, session, NULL));
    }
    run(5);
    LockballStats stats;
    GIVES(OK, lockball_session_stats(sessions[1], &stats));
    EXPECT(stats.agreed_ticks > 400 && stats.desyncs == 0);
    free(memory[0]);
    free(memory[1]);
}

static void a_late_peer_takes_its_car_from_the_bot(void) {
    const LockballSessionOptions options = {.late_peers = 1 << 1, .seed = 7};
    for (uint32_t index = 0; index < MACHINES; index++) {
        const LockballPeerSettings settings = {.index = index, .players = 2, .prediction_window = 30};
        GIVES(OK, lockball_peer_init_with(session_memory[index], LOCKBALL_SESSION_SIZE, standard_game(), kickoff(start_memory),
                                          &settings, &options, NULL, 0, &sessions[index], NULL));
    }
    run(3);
    LockballAbsence absence;
    GIVES(EMPTY, lockball_session_absence(sessions[1], 0, &absence));
    GIVES(OK, lockball_session_absence(sessions[1], 1, &absence));
    EXPECT(absence.last_tick == 0 && absence.is_back && absence.back_at == latest[LOCKBALL_NOTICE_KIND_RESYNCED].tick + 120);
    EXPECT(latest[LOCKBALL_NOTICE_KIND_ABSENCE].slot == 1 && latest[LOCKBALL_NOTICE_KIND_BACK].kind == LOCKBALL_NOTICE_KIND_BACK);
}

void test_sessions(void) {
    a_late_peer_takes_its_car_from_the_bot();
    peers_with_a_capacity_play_in_just_their_size();
    two_at_one_client_pause_chat_forfeit_and_play_again();
    bad_settings_and_buffers_are_refused();
    a_planted_desync_comes_with_both_worlds();
    a_client_drives_its_car_on_the_server();
    a_client_with_the_wrong_key_is_told_so();
}
