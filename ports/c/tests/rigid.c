// The hashes and the long numbers are what the same scenes give in Rust.

#include "check.h"

#define REFUSES(words, call) EXPECT((call) == LOCKBALL_STATUS_SCENE && strstr(why.text, words))
// TinyCC 0.9.27 misplaces a struct's value inside an initialiser, so those spell theirs out.
#define AT(x, y, z) {(x) * LOCKBALL_SCALAR_ONE, (y) * LOCKBALL_SCALAR_ONE, (z) * LOCKBALL_SCALAR_ONE}

static MEMORY(level_memory, LOCKBALL_LEVEL_SIZE + 2 * LOCKBALL_TERRAIN_SIZE);
static LockballScene16 scene, copy;
static LockballSceneEvent events[LOCKBALL_SCENE128_EVENTS];
static LockballText why;

static LockballVector at(int32_t x, int32_t y, int32_t z) { return lockball_vector_from_ints(x, y, z); }

static bool are_equal(LockballVector a, LockballVector b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static bool is_shape(LockballShapeId id, LockballBodyId body, uint32_t index) { return id.body == body && id.index == index; }

static int32_t whole(LockballScalar number) { return lockball_to_int(lockball_round(number)); }

static LockballShapeDef sphere(int32_t radius) {
    return (LockballShapeDef){.kind = LOCKBALL_SHAPE_KIND_SPHERE, .radius = lockball_from_int(radius)};
}

static LockballShapeDef box(int32_t x, int32_t y, int32_t z) {
    return (LockballShapeDef){.kind = LOCKBALL_SHAPE_KIND_BOX, .half = AT(x, y, z)};
}

static void make(void *made, size_t size) {
    LockballSceneSettings settings;
    GIVES(OK, lockball_scene_settings_init(&settings));
    GIVES(OK, lockball_scene_init(made, size, &settings, NULL));
}

static LockballTerrainDef terrain(LockballTerrainKind kind) {
    LockballTerrainDef definition;
    GIVES(OK, lockball_terrain_def_init(&definition));
    definition.kind = kind;
    return definition;
}

static LockballLevel *level_of(LockballTerrainDef piece) {
    LockballLevel *level = NULL;
    GIVES(OK, lockball_level_init(level_memory, sizeof level_memory, NULL, 0, &level));
    GIVES(OK, lockball_level_add(level, &piece, NULL));
    return level;
}

static LockballBodyDef body_at(LockballBodyKind kind, LockballVector position) {
    LockballBodyDef definition;
    GIVES(OK, lockball_body_def_init(&definition));
    definition.kind = kind;
    definition.position = position;
    return definition;
}

static LockballBodyId add(void *to, LockballBodyDef definition, LockballShapeDef shape) {
    LockballBodyId id = 0;
    GIVES(OK, lockball_scene_add_body(to, &definition, &shape, 1, NULL, 0, &id, NULL));
    return id;
}

static uint64_t scene_hash(const void *hashed) {
    uint64_t hash = 0;
    GIVES(OK, lockball_scene_hash(hashed, &hash, NULL));
    return hash;
}

static void run(void *stepped, const LockballLevel *level, int ticks) {
    while (ticks-- > 0) GIVES(OK, lockball_scene_step(stepped, level, NULL, 0, NULL, NULL));
}

// That of docs/rigid-bodies.md.
static void make_stack(void *made, size_t size) {
    make(made, size);
    for (int storey = 0; storey < 5; storey++) {
        add(made, body_at(LOCKBALL_BODY_KIND_DYNAMIC, at(0, 0, 50 + 100 * storey)), box(50, 50, 50));
    }
    LockballBodyDef ball = body_at(LOCKBALL_BODY_KIND_DYNAMIC, at(-900, 10, 300));
    ball.density = lockball_from_int(8);
    ball.velocity = at(1500, 0, 100);
    add(made, ball, sphere(40));
}

static void the_stack_falls_as_in_rust(void *stack, size_t size) {
    static const LockballVector ends[] = {{2244900, -546740, 3275105},  {40426356, 6210499, 3275104},   {56627908, 936640, 3275110},
                                          {21338040, 6988888, 3275105}, {-13805596, -1649992, 3275103}, {78301875, -15761066, 2619743}};
    const LockballLevel *level = level_of(terrain(LOCKBALL_TERRAIN_KIND_FLOOR));
    make_stack(stack, size);
    size_t count = 0, total = 0;
    for (int tick = 0; tick < 300; tick++) {
        GIVES(OK, lockball_scene_step(stack, level, events, LOCKBALL_SCENE128_EVENTS, &count, NULL));
        total += count;
    }
    EXPECT(total == 42 && scene_hash(stack) == 0xae10b9aabeddb0d1u);

    LockballBody bodies[6];
    GIVES(SHORT, lockball_scene_bodies(stack, bodies, 5, &count, NULL));
    GIVES(OK, lockball_scene_bodies(stack, bodies, 6, &count, NULL));
    EXPECT(count == 6 && bodies[0].is_asleep && bodies[0].mass == LOCKBALL_SCALAR_ONE && bodies[0].shape_count == 1);
    for (size_t index = 0; index < count; index++) EXPECT(are_equal(bodies[index].position, ends[index]));
}

static void copies_and_snapshots_go_on_alike(void) {
    static LockballScene16 restored;
    static uint8_t snapshot[sizeof scene];
    const LockballLevel *level = level_of(terrain(LOCKBALL_TERRAIN_KIND_FLOOR));
    make_stack(&scene, sizeof scene);
    run(&scene, level, 50);
    size_t length = 0;
    GIVES(SHORT, lockball_scene_snapshot(&scene, snapshot, 10, &length, NULL));
    GIVES(OK, lockball_scene_snapshot(&scene, snapshot, sizeof snapshot, &length, NULL));
    GIVES(OK, lockball_scene_restore(&restored, sizeof restored, snapshot, length, NULL));
    GIVES(SNAPSHOT, lockball_scene_restore(&restored, sizeof restored, snapshot, length - 1, NULL));
    snapshot[2] = 0; // The tick rate.
    GIVES(SNAPSHOT, lockball_scene_restore(&restored, sizeof restored, snapshot, length, NULL));
    memcpy(&copy, &scene, sizeof copy);
    memset(&scene, 0xa5, sizeof scene);
    run(&copy, level, 250);
    run(&restored, level, 250);
    EXPECT(scene_hash(&copy) == 0xae10b9aabeddb0d1u && scene_hash(&restored) == scene_hash(&copy));
}

static LockballBodyId add_a_body_with_every_option(LockballQuaternion turn) {
    static LockballHull hulls[2];
    const LockballVector corners[] = {AT(0, 0, 0), AT(60, 0, 0), AT(0, 60, 0), AT(0, 0, 60)};
    GIVES(OK, lockball_hull_init_cylinder(&hulls[0], lockball_from_int(30), lockball_from_int(20), 6, NULL));
    GIVES(OK, lockball_hull_init(&hulls[1], corners, 4, NULL));
    const LockballShapeDef shapes[] = {
        {.kind = LOCKBALL_SHAPE_KIND_CAPSULE, .radius = lockball_from_int(20), .half_length = lockball_from_int(30), .position = AT(0, 40, 0)},
        {.kind = LOCKBALL_SHAPE_KIND_HULL, .hull = 1, .orientation = {turn.x, turn.y, turn.z, turn.w}},
        {.kind = LOCKBALL_SHAPE_KIND_HULL, .hull = 0, .position = AT(0, -40, 0)},
        {.kind = LOCKBALL_SHAPE_KIND_SPHERE, .radius = lockball_from_int(70), .is_sensor = true},
    };
    const LockballGain one = LOCKBALL_GAIN_ONE;
    const LockballBodyDef definition = {
        .position = AT(0, 0, 100), .orientation = {turn.x, turn.y, turn.z, turn.w}, .velocity = AT(10, 20, 30), .spin = {one, 2 * one, 3 * one},
        .friction = 2 * one, .restitution = LOCKBALL_UNIT_ONE / 2, .layers = 2, .meets = 6, .mass = lockball_from_int(3),
        .has_centre_of_mass = true, .centre_of_mass = AT(1, 2, 3), .radii_of_gyration = AT(30, 31, 32),
        .damping = one / 2, .spin_damping = one, .gravity_scale = 2 * one, .can_sleep = false,
    };
    LockballBodyId id = 0;
    GIVES(OK, lockball_scene_add_body(&scene, &definition, shapes, 4, hulls, 2, &id, NULL));
    return id;
}

static void every_option_and_call_acts_as_in_rust(void) {
    const LockballGain one = LOCKBALL_GAIN_ONE;
    const LockballQuaternion turn = lockball_quaternion_from_yaw(one / 2);
    const LockballLevel *level = level_of((LockballTerrainDef){.kind = LOCKBALL_TERRAIN_KIND_PLANE, .position = AT(0, 0, -10),
        .normal = AT(1, 0, 20), .friction = one, .restitution = LOCKBALL_UNIT_ONE / 4, .layers = 3});
    const LockballSceneSettings settings = {120, 480, AT(0, 10, -900), lockball_from_int(50)};
    GIVES(OK, lockball_scene_init(&scene, sizeof scene, &settings, NULL));
    const LockballBodyId tool = add_a_body_with_every_option(turn);
    const LockballBodyId door = add(&scene, body_at(LOCKBALL_BODY_KIND_DYNAMIC, at(500, 0, 300)), box(50, 10, 30));
    const LockballBodyId bell = add(&scene, body_at(LOCKBALL_BODY_KIND_DYNAMIC, at(500, 0, 200)), box(50, 10, 30));
    const LockballBodyId lift = add(&scene, body_at(LOCKBALL_BODY_KIND_KINEMATIC, at(-500, 0, 0)), box(50, 10, 30));
    const LockballBodyId post = add(&scene, body_at(LOCKBALL_BODY_KIND_FIXED, at(0, 500, 0)), box(50, 10, 30));
    const LockballJointDef joints[] = {
        {.kind = LOCKBALL_JOINT_KIND_HINGE, .body = door, .point = AT(450, 0, 300), .axis = AT(0, 0, 1), .has_angles = true,
         .least_angle = -one / 2, .greatest_angle = one, .motor_speed = one, .motor_torque = (int64_t)5000 << 32},
        {.kind = LOCKBALL_JOINT_KIND_DISTANCE, .body = bell, .other = door, .point = AT(500, 0, 230), .other_point = AT(500, 0, 270),
         .has_lengths = true, .least_length = lockball_from_int(10), .greatest_length = lockball_from_int(50), .bodies_touch = true},
        {.kind = LOCKBALL_JOINT_KIND_BALL, .body = tool, .point = AT(0, 0, 150)},
    };
    LockballJointId ids[3];
    for (int index = 0; index < 3; index++) GIVES(OK, lockball_scene_add_joint(&scene, &joints[index], &ids[index], NULL));
    run(&scene, level, 30);

    const LockballWideVector push = lockball_vector_wide_scale(at(100, 200, 300), lockball_from_int(2));
    GIVES(OK, lockball_scene_remove_joint(&scene, ids[2], NULL));
    GIVES(OK, lockball_scene_remove_body(&scene, post, NULL));
    GIVES(OK, lockball_scene_set_motor(&scene, ids[0], one / 2, (int64_t)40000 << 32, NULL));
    GIVES(OK, lockball_scene_set_gravity(&scene, at(0, 0, -800), NULL));
    GIVES(OK, lockball_scene_set_pose(&scene, lift, at(-400, 0, 0), turn, NULL));
    GIVES(OK, lockball_scene_set_velocity(&scene, lift, at(0, 0, 25), NULL));
    GIVES(OK, lockball_scene_set_spin(&scene, lift, (LockballSpin){0, 0, one}, NULL));
    GIVES(OK, lockball_scene_set_layers(&scene, lift, 4, NULL));
    GIVES(OK, lockball_scene_wake(&scene, door, NULL));
    GIVES(OK, lockball_scene_apply_impulse(&scene, tool, push, at(5, 0, 100), NULL));
    GIVES(OK, lockball_scene_apply_force(&scene, bell, push, NULL));
    GIVES(OK, lockball_scene_apply_force_at(&scene, tool, push, at(0, 9, 100), NULL));
    GIVES(OK, lockball_scene_apply_torque(&scene, door, push, NULL));
    run(&scene, level, 240);

    // This one has hulls and joints to carry.
    static uint8_t snapshot[sizeof scene];
    size_t length = 0;
    GIVES(OK, lockball_scene_snapshot(&scene, snapshot, sizeof snapshot, &length, NULL));
    GIVES(OK, lockball_scene_restore(&scene, sizeof scene, snapshot, length, NULL));

    LockballGain angle = 0;
    LockballBody body;
    GIVES(OK, lockball_scene_angle(&scene, ids[0], &angle, NULL));
    GIVES(OK, lockball_scene_body(&scene, lift, &body, NULL));
    EXPECT(scene_hash(&scene) == 0x27c71d656cf453c9u && angle == 4204303);
    EXPECT(body.id == lift && body.kind == LOCKBALL_BODY_KIND_KINEMATIC && body.layers == 4 && body.meets == UINT16_MAX);
    EXPECT(are_equal(body.velocity, at(0, 0, 25)) && body.spin.z == one && whole(body.centre_of_mass.z) == 50);
}

static void shapes_are_read_back(void) {
    make(&scene, sizeof scene);
    const LockballBodyId tool = add_a_body_with_every_option(lockball_quaternion_from_yaw(0));
    LockballShapeDef shape;
    GIVES(OK, lockball_scene_shape(&scene, (LockballShapeId){tool, 0}, &shape, NULL));
    EXPECT(shape.kind == LOCKBALL_SHAPE_KIND_CAPSULE && whole(shape.radius) == 20 && whole(shape.half_length) == 30);
    EXPECT(whole(shape.position.y) == 40 && !shape.is_sensor);
    REFUSES("`index`", lockball_scene_shape(&scene, (LockballShapeId){tool, 4}, &shape, &why));

    LockballVector corners[LOCKBALL_MAX_HULL_CORNERS];
    size_t count = 0;
    GIVES(OK, lockball_scene_hull_corners(&scene, (LockballShapeId){tool, 2}, corners, LOCKBALL_MAX_HULL_CORNERS, &count, NULL));
    EXPECT(count == 3 * 20);
    for (size_t index = 0; index < count; index++) EXPECT(whole(lockball_abs(corners[index].z)) == 20);
    REFUSES("a hull", lockball_scene_hull_corners(&scene, (LockballShapeId){tool, 0}, corners, 3, &count, &why));
}

static LockballSceneEvent next_event(const LockballLevel *level) {
    size_t count = 0;
    for (int tick = 0; tick < 200 && count == 0; tick++) {
        GIVES(OK, lockball_scene_step(&scene, level, events, LOCKBALL_SCENE16_EVENTS, &count, NULL));
    }
    EXPECT(count == 1);
    return events[0];
}

static void a_falling_ball_gives_each_event(void) {
    const LockballLevel *level = level_of(terrain(LOCKBALL_TERRAIN_KIND_FLOOR));
    LockballShapeDef gate = box(100, 100, 10);
    gate.is_sensor = true;
    make(&scene, sizeof scene);
    const LockballBodyId sensor = add(&scene, body_at(LOCKBALL_BODY_KIND_FIXED, at(0, 0, 200)), gate);
    const LockballBodyId ball = add(&scene, body_at(LOCKBALL_BODY_KIND_DYNAMIC, at(7, 0, 300)), sphere(20));

    LockballSceneEvent event = next_event(level);
    EXPECT(event.kind == LOCKBALL_SCENE_EVENT_KIND_ENTERED && event.touch.shape.body == ball && event.touch.other.body == sensor);
    event = next_event(level);
    EXPECT(event.kind == LOCKBALL_SCENE_EVENT_KIND_LEFT && event.touch.shape.body == ball && event.touch.other.body == sensor);
    event = next_event(level);
    EXPECT(event.kind == LOCKBALL_SCENE_EVENT_KIND_TOUCHED && is_shape(event.touch.shape, ball, 0) && is_shape(event.touch.other, 0, 0));
    EXPECT(whole(event.touch.point.x) == 7 && event.touch.normal.z == LOCKBALL_UNIT_ONE && event.touch.impulse > 0);

    LockballTouching touching[2];
    size_t count = 0;
    GIVES(OK, lockball_scene_touching(&scene, touching, 2, &count, NULL));
    EXPECT(count == 1 && touching[0].impulse == event.touch.impulse);
    GIVES(OK, lockball_scene_set_velocity(&scene, ball, at(0, 0, 300), NULL));
    event = next_event(level);
    EXPECT(event.kind == LOCKBALL_SCENE_EVENT_KIND_PARTED && event.touch.shape.body == ball);
}

static void a_full_scene_says_so(void) {
    const LockballBodyDef body = body_at(LOCKBALL_BODY_KIND_DYNAMIC, at(0, 0, 0));
    const LockballShapeDef shape = sphere(50);
    make(&scene, sizeof scene);
    for (int index = 0; index < 16; index++) add(&scene, body_at(LOCKBALL_BODY_KIND_DYNAMIC, at(index, 0, 0)), shape);
    REFUSES("no room for more bodies", lockball_scene_add_body(&scene, &body, &shape, 1, NULL, 0, NULL, &why));
    size_t count = 0;
    GIVES(OK, lockball_scene_step(&scene, NULL, events, LOCKBALL_SCENE16_EVENTS, &count, NULL));
    EXPECT(count > 0 && events[0].kind == LOCKBALL_SCENE_EVENT_KIND_FULL && events[0].lost_contacts == 16 * 15 / 2 - 64);
}

static void probes_find_bodies_and_the_level(void) {
    const LockballLevel *level = level_of(terrain(LOCKBALL_TERRAIN_KIND_FLOOR));
    LockballShapeDef mist = sphere(10);
    mist.is_sensor = true;
    make(&scene, sizeof scene);
    const LockballBodyId crate = add(&scene, body_at(LOCKBALL_BODY_KIND_FIXED, at(0, 0, 50)), box(50, 50, 50));
    const LockballBodyId sensor = add(&scene, body_at(LOCKBALL_BODY_KIND_FIXED, at(0, 0, 200)), mist);

    LockballProbe probe = {.position = AT(0, 0, 300)};
    LockballProbeHit hit;
    GIVES(OK, lockball_scene_cast(&scene, level, &probe, NULL, 0, at(0, 0, -500), &hit, NULL));
    EXPECT(hit.shape.body == crate && whole(hit.distance) == 200 && whole(hit.position.z) == 100 && hit.normal.z > 0);
    probe.ignored_body = crate;
    GIVES(OK, lockball_scene_cast(&scene, level, &probe, NULL, 0, at(0, 0, -500), &hit, NULL));
    EXPECT(is_shape(hit.shape, 0, 0) && whole(hit.distance) == 300);
    probe.finds_sensors = true;
    GIVES(OK, lockball_scene_cast(&scene, level, &probe, NULL, 0, at(0, 0, -500), &hit, NULL));
    EXPECT(hit.shape.body == sensor);
    probe.ignored_layers = 1;
    GIVES(EMPTY, lockball_scene_cast(&scene, level, &probe, NULL, 0, at(0, 0, -500), &hit, NULL));

    LockballHull drum;
    GIVES(OK, lockball_hull_init_cylinder(&drum, lockball_from_int(30), lockball_from_int(20), 8, NULL));
    const LockballProbe wide = {.position = AT(60, 0, 10), .shape = {.kind = LOCKBALL_SHAPE_KIND_HULL}};
    LockballShapeId found[2];
    size_t count = 0;
    GIVES(SHORT, lockball_scene_overlaps(&scene, level, &wide, &drum, 1, found, 1, &count, NULL));
    GIVES(OK, lockball_scene_overlaps(&scene, level, &wide, &drum, 1, found, 2, &count, NULL));
    EXPECT(count == 2 && is_shape(found[0], crate, 0) && is_shape(found[1], 0, 0));
}

static void arenas_are_put_where_they_are_told(const char *arena_file) {
    enum { START = 3 };
    static uint8_t arenas[1 << 22];
    FILE *file = fopen(arena_file, "rb");
    EXPECT(file != NULL);
    const size_t length = fread(arenas + START, 1, sizeof arenas - START, file);
    fclose(file);

    LockballLevel *level = NULL;
    LockballTerrainDef baked = terrain(LOCKBALL_TERRAIN_KIND_BAKED_ARENA), built_in = terrain(LOCKBALL_TERRAIN_KIND_BUILT_IN_ARENA);
    GIVES(OK, lockball_level_init(level_memory, sizeof level_memory, arenas, START + length, &level));
    baked.arena_length = (uint32_t)length;
    GIVES(ARENA, lockball_level_add(level, &baked, NULL));
    baked.arena_start = START + 1;
    REFUSES("`arena_length`", lockball_level_add(level, &baked, &why));
    baked.arena_start = START;
    baked.orientation = lockball_quaternion_from_yaw(LOCKBALL_PI / 2);
    built_in.position = at(0, 0, 100);
    GIVES(OK, lockball_level_add(level, &built_in, NULL));
    GIVES(OK, lockball_level_add(level, &baked, NULL));
    GIVES(SHORT, lockball_level_add(level, &baked, NULL));

    const LockballProbe probe = {.position = AT(2000, 0, 1000)};
    LockballProbeHit hit;
    make(&scene, sizeof scene);
    GIVES(OK, lockball_scene_cast(&scene, level, &probe, NULL, 0, at(0, 0, -2000), &hit, NULL));
    EXPECT(is_shape(hit.shape, 0, 0) && whole(hit.distance) == 900);
    GIVES(OK, lockball_scene_cast(&scene, level, &probe, NULL, 0, at(0, 9000, 0), &hit, NULL));
    EXPECT(is_shape(hit.shape, 0, 1) && whole(hit.distance) == 4096);
}

static void a_scene_must_be_made_first(void) {
    LockballSceneSettings settings;
    memset(&scene, 0, sizeof scene);
    GIVES(OK, lockball_scene_settings_init(&settings));
    GIVES(NULL, lockball_scene_init(NULL, sizeof scene, &settings, NULL));
    GIVES(NULL, lockball_scene_init(&scene, sizeof scene, NULL, NULL));
    GIVES(MISALIGNED, lockball_scene_init((char *)&scene + 1, sizeof scene, &settings, NULL));
    REFUSES("`size`", lockball_scene_init(&scene, sizeof scene - 8, &settings, &why));
    REFUSES("`size`", lockball_scene_restore(&scene, 8, NULL, 0, &why));
    settings.tick_rate = 0;
    REFUSES("`tick_rate`", lockball_scene_init(&scene, sizeof scene, &settings, &why));
    REFUSES("`scene` must be made", lockball_scene_step(&scene, NULL, NULL, 0, NULL, &why));
    GIVES(NULL, lockball_scene_step(NULL, NULL, NULL, 0, NULL, NULL));

    // This is how a session stores a scene that is not made.
    const uint8_t none = 0;
    make(&scene, sizeof scene);
    GIVES(OK, lockball_scene_restore(&scene, sizeof scene, &none, 1, NULL));
    REFUSES("`scene` must be made", lockball_scene_wake(&scene, 1, &why));
}

static void a_refused_call_changes_nothing(void) {
    static LockballHull unmade;
    static const LockballShapeDef too_many[LOCKBALL_MAX_BODY_SHAPES + 1];
    static const LockballVector flat[65];
    make_stack(&scene, sizeof scene);
    const uint64_t before = scene_hash(&scene);
    LockballBodyDef body = body_at(LOCKBALL_BODY_KIND_DYNAMIC, at(0, 0, 30000));
    const LockballShapeDef ball = sphere(10), hull = {.kind = LOCKBALL_SHAPE_KIND_HULL};
    REFUSES("`position`", lockball_scene_add_body(&scene, &body, &ball, 1, NULL, 0, NULL, &why));
    body.position.z = 0;
    REFUSES("`shapes`", lockball_scene_add_body(&scene, &body, NULL, 0, NULL, 0, NULL, &why));
    REFUSES("`shapes`", lockball_scene_add_body(&scene, &body, too_many, LOCKBALL_MAX_BODY_SHAPES + 1, NULL, 0, NULL, &why));
    REFUSES("`shapes`", lockball_scene_add_body(&scene, &body, &ball, (size_t)-1, NULL, 0, NULL, &why));
    REFUSES("`shape.kind`", lockball_scene_add_body(&scene, &body, too_many, 1, NULL, 0, NULL, &why));
    REFUSES("`shape.hull`", lockball_scene_add_body(&scene, &body, &hull, 1, NULL, 0, NULL, &why));
    REFUSES("`shape.hull`", lockball_scene_add_body(&scene, &body, &hull, 1, &unmade, 1, NULL, &why));
    GIVES(NULL, lockball_scene_add_body(&scene, &body, NULL, 1, NULL, 0, NULL, NULL));
    body.kind = 3;
    REFUSES("`kind`", lockball_scene_add_body(&scene, &body, &ball, 1, NULL, 0, NULL, &why));

    REFUSES("flat", lockball_hull_init(&unmade, flat, 4, &why));
    REFUSES("64 points", lockball_hull_init(&unmade, flat, 65, &why));
    REFUSES("32 corners", lockball_hull_init_cylinder(&unmade, INT32_MAX, INT32_MIN, 259, &why));

    const LockballJointDef stiff = {.kind = LOCKBALL_JOINT_KIND_BALL, .body = 1, .has_angles = true};
    REFUSES("`angles`", lockball_scene_add_joint(&scene, &stiff, NULL, &why));
    REFUSES("no such joint", lockball_scene_remove_joint(&scene, UINT32_MAX, &why));
    REFUSES("no such body", lockball_scene_wake(&scene, 0, &why));
    REFUSES("`orientation`", lockball_scene_set_pose(&scene, 1, at(0, 0, 0), (LockballQuaternion){1, 2, 3, 4}, &why));
    REFUSES("`velocity`", lockball_scene_set_velocity(&scene, 1, (LockballVector){INT32_MIN, INT32_MIN, INT32_MIN}, &why));

    size_t count = 0;
    GIVES(SHORT, lockball_scene_step(&scene, NULL, events, LOCKBALL_SCENE16_EVENTS - 1, &count, NULL));
    GIVES(NULL, lockball_scene_step(&scene, NULL, events, LOCKBALL_SCENE16_EVENTS, NULL, NULL));
    GIVES(NULL, lockball_scene_step(&scene, NULL, NULL, LOCKBALL_SCENE16_EVENTS, &count, NULL));
    EXPECT(scene_hash(&scene) == before);
}

void test_rigid_bodies(const char *arena_file) {
    the_stack_falls_as_in_rust(&scene, sizeof scene);
#ifndef SMALL_STACK
    static LockballScene128 large;
    the_stack_falls_as_in_rust(&large, sizeof large);
#endif
    copies_and_snapshots_go_on_alike();
    every_option_and_call_acts_as_in_rust();
    shapes_are_read_back();
    a_falling_ball_gives_each_event();
    a_full_scene_says_so();
    probes_find_bodies_and_the_level();
    arenas_are_put_where_they_are_told(arena_file);
    a_scene_must_be_made_first();
    a_refused_call_changes_nothing();
}
