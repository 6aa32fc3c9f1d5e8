// A scene of rigid bodies within a state.

#include "own.h"

typedef struct { LockballScene16 scene; LockballBodyId ball; uint32_t tick; } Yard;

static const LockballField yard_fields[] = {LOCKBALL_FIELD(Yard, scene, LockballScene16),
                                            LOCKBALL_FIELD(Yard, ball, LockballBodyId), LOCKBALL_FIELD(Yard, tick, uint32_t)};

static bool is_over(void *context, const void *yard) {
    (void)context;
    return ((const Yard *)yard)->tick >= LENGTH;
}

// The first player throws the ball up. The context is the level.
static void step(void *level, void *state, const void *inputs, LockballOwnEvents *events) {
    Yard *yard = state;
    LockballSceneEvent happened[LOCKBALL_SCENE16_EVENTS];
    size_t count = 0;
    if (is_over(level, yard)) return;
    yard->tick++;
    if (((const Input *)inputs)->jump) GIVES(OK, lockball_scene_set_velocity(&yard->scene, yard->ball, lockball_vector_from_ints(50, 0, 300), NULL));
    GIVES(OK, lockball_scene_step(&yard->scene, level, happened, LOCKBALL_SCENE16_EVENTS, &count, NULL));
    if (count > 0 && happened[0].kind == LOCKBALL_SCENE_EVENT_KIND_TOUCHED) lockball_emit(events, 1, 0, 0);
}

static void throw_once(Machine *machine, const LockballNotice *notice) {
    const Input input = {.jump = machine->inputs == 150};
    if (notice->kind == LOCKBALL_NOTICE_KIND_NEED_INPUT) GIVES(OK, lockball_own_set_input(machine->session, 0, &input, sizeof input));
}

void test_own_scene(void) {
    static MEMORY(memory, LOCKBALL_SIMULATION_SIZE);
    static MEMORY(level_memory, LOCKBALL_LEVEL_SIZE + LOCKBALL_TERRAIN_SIZE);
    static Yard start;
    const LockballShapeDef sphere = {.kind = LOCKBALL_SHAPE_KIND_SPHERE, .radius = lockball_from_int(40)};
    LockballLevel *level = NULL;
    LockballTerrainDef ground;
    LockballSceneSettings settings;
    LockballBodyDef ball;
    GIVES(OK, lockball_terrain_def_init(&ground));
    GIVES(OK, lockball_level_init(level_memory, sizeof level_memory, NULL, 0, &level));
    GIVES(OK, lockball_level_add(level, &ground, NULL));
    GIVES(OK, lockball_scene_settings_init(&settings));
    GIVES(OK, lockball_scene_init(&start.scene, sizeof start.scene, &settings, NULL));
    GIVES(OK, lockball_body_def_init(&ball));
    ball.position = lockball_vector_from_ints(0, 0, 100);
    GIVES(OK, lockball_scene_add_body(&start.scene, &ball, &sphere, 1, NULL, 0, &start.ball, NULL));

    const LockballDescription description = {.name = "yard", .tick_rate = 60, .players = 2, .context = level, .step = step,
                                             .is_over = is_over, .state = LOCKBALL_LAYOUT(Yard, yard_fields), .input = tally().input};
    const LockballSimulation *game = simulation_of(memory, &description);
    Machine machines[2];
    start_served(machines, 2, game, &start, sizeof start);
    machines[1].on_notice = throw_once;
    play_out(machines, 2);

    LockballBody thrown;
    GIVES(OK, lockball_scene_body(&((const Yard *)view_of(&machines[1]).confirmed_state)->scene, start.ball, &thrown, NULL));
    EXPECT(thrown.position.x > lockball_from_int(30) && machines[1].confirmed_events >= 2 && machines[1].desyncs == 0);
    EXPECT(view_of(&machines[1]).confirmed_hash == view_of(machines).confirmed_hash);
    destroy(machines, 2);
}
