// The calls whose types do not tell the length of an array.

const char *lockball_status_message(uint32_t status) {
    BEGIN_CALL;
    return (const char *)host(MEMORY(call), w2c_core_lockball_status_message(&call->module, status));
}

// A ball is nine floats on any host, so the path is converted where it is.
LockballStatus lockball_world_predict_ball(const LockballWorld *world, const LockballGame *game, LockballBall *path, size_t ticks) {
    BEGIN_CALL;
    const u32 in_world = map_next(call, world), in_game = game_in(call, game), in_path = path ? map_at(call, START(OBJECT), path) : 0;
    const u32 in_ticks = ticks < WINDOW_BYTES / sizeof *path ? (u32)ticks : 0xffffffffu;
    const u32 result = w2c_core_lockball_world_predict_ball(&call->module, in_world, in_game, in_path, in_ticks);
    for (u32 tick = 0; result == LOCKBALL_STATUS_OK && tick < in_ticks; tick++) {
        LockballBall ball;
        move_LockballBall(call, OUT, in_path + tick * LockballBall_BYTES, &ball);
        path[tick] = ball;
    }
    return (LockballStatus)result;
}

LockballStatus lockball_world_step_with_impacts(LockballWorld *world, const LockballGame *game, const LockballInput *inputs,
                                                size_t input_count, LockballEvents *events, LockballImpact *impacts) {
    BEGIN_CALL;
    const u32 in_world = map_next(call, world), in_game = game_in(call, game), in_inputs = map_next(call, inputs);
    const u32 in_events = room(call, events, LockballEvents_BYTES);
    const u32 in_impacts = room(call, impacts, LOCKBALL_MAX_EVENTS * LockballImpact_BYTES);
    const u32 result = w2c_core_lockball_world_step_with_impacts(&call->module, in_world, in_game, in_inputs,
                                                                 length_in(input_count), in_events, in_impacts);
    if (result == LOCKBALL_STATUS_OK) {
        move_LockballEvents(call, OUT, in_events, events);
        for (u32 index = 0; index < events->count; index++) {
            move_LockballImpact(call, OUT, in_impacts + index * LockballImpact_BYTES, &impacts[index]);
        }
    }
    return (LockballStatus)result;
}
