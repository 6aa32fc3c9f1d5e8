#ifndef LOCKBALL_FIELD

// Describing a struct. List all of its members in order, each with its type as it is declared:
//
//     static const LockballField unit_fields[] = {LOCKBALL_FIELD(Unit, hp, int16_t), LOCKBALL_ARRAY(Unit, items, uint8_t)};
//
// A member of another type than the one named does not compile.

// `type member;`
#define LOCKBALL_FIELD(Struct, member, type) \
    LOCKBALL_MEMBER(Struct, member, LOCKBALL_KIND_##type, type, ((Struct *)0)->member, 0, 0, NULL, 0)
// `type member[count];`
#define LOCKBALL_ARRAY(Struct, member, type) \
    LOCKBALL_MEMBER(Struct, member, LOCKBALL_KIND_##type, type, ((Struct *)0)->member[0], \
                    LOCKBALL_COUNT(((Struct *)0)->member), 0, NULL, 0)
// `type member[rows][columns];`
#define LOCKBALL_GRID(Struct, member, type) \
    LOCKBALL_MEMBER(Struct, member, LOCKBALL_KIND_##type, type, ((Struct *)0)->member[0][0], \
                    LOCKBALL_COUNT(((Struct *)0)->member), LOCKBALL_COUNT(((Struct *)0)->member[0]), NULL, 0)
// An unsigned `type member;` whose bits are buttons.
#define LOCKBALL_BUTTONS(Struct, member, type) \
    LOCKBALL_MEMBER(Struct, member, LOCKBALL_FIELD_TYPE_BUTTONS, type, ((Struct *)0)->member, 0, 0, NULL, 0)
// `Inner member;`, where `fields` is the array that describes `Inner`.
#define LOCKBALL_STRUCT(Struct, member, Inner, fields) \
    LOCKBALL_MEMBER(Struct, member, LOCKBALL_FIELD_TYPE_STRUCT, Inner, ((Struct *)0)->member, 0, 0, fields, \
                    LOCKBALL_COUNT(fields))
// `Inner member[count];`
#define LOCKBALL_STRUCTS(Struct, member, Inner, fields) \
    LOCKBALL_MEMBER(Struct, member, LOCKBALL_FIELD_TYPE_STRUCT, Inner, ((Struct *)0)->member[0], \
                    LOCKBALL_COUNT(((Struct *)0)->member), 0, fields, LOCKBALL_COUNT(fields))
// The `LockballLayout` of a whole state or input.
#define LOCKBALL_LAYOUT(Struct, fields) {sizeof(Struct), fields, LOCKBALL_COUNT(fields)}

// Only pointers to the same type can be subtracted.
#define LOCKBALL_MEMBER(Struct, member, kind, type, item, count, columns, fields, field_count) \
    {#member, kind, offsetof(Struct, member), sizeof(type) + 0 * sizeof(&(item) - (type *)1), count, columns, fields, \
     field_count}
#define LOCKBALL_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// The types that a field can have. `int`, `long` and enums are not among them, since their sizes differ between machines.
#define LOCKBALL_KIND_bool LOCKBALL_FIELD_TYPE_BOOL
#define LOCKBALL_KIND_char LOCKBALL_FIELD_TYPE_UNSIGNED
#define LOCKBALL_KIND_int8_t LOCKBALL_FIELD_TYPE_SIGNED
#define LOCKBALL_KIND_int16_t LOCKBALL_FIELD_TYPE_SIGNED
#define LOCKBALL_KIND_int32_t LOCKBALL_FIELD_TYPE_SIGNED
#define LOCKBALL_KIND_int64_t LOCKBALL_FIELD_TYPE_SIGNED
#define LOCKBALL_KIND_uint8_t LOCKBALL_FIELD_TYPE_UNSIGNED
#define LOCKBALL_KIND_uint16_t LOCKBALL_FIELD_TYPE_UNSIGNED
#define LOCKBALL_KIND_uint32_t LOCKBALL_FIELD_TYPE_UNSIGNED
#define LOCKBALL_KIND_uint64_t LOCKBALL_FIELD_TYPE_UNSIGNED
#define LOCKBALL_KIND_LockballScalar LOCKBALL_FIELD_TYPE_SCALAR
#define LOCKBALL_KIND_LockballGain LOCKBALL_FIELD_TYPE_GAIN
#define LOCKBALL_KIND_LockballUnit LOCKBALL_FIELD_TYPE_UNIT
#define LOCKBALL_KIND_LockballWideScalar LOCKBALL_FIELD_TYPE_SIGNED
#define LOCKBALL_KIND_LockballVector LOCKBALL_FIELD_TYPE_VECTOR
#define LOCKBALL_KIND_LockballDirection LOCKBALL_FIELD_TYPE_DIRECTION
#define LOCKBALL_KIND_LockballQuaternion LOCKBALL_FIELD_TYPE_QUATERNION
#define LOCKBALL_KIND_LockballRandom LOCKBALL_FIELD_TYPE_RANDOM
#define LOCKBALL_KIND_LockballScene16 LOCKBALL_FIELD_TYPE_SCENE
#define LOCKBALL_KIND_LockballScene128 LOCKBALL_FIELD_TYPE_SCENE
#define LOCKBALL_KIND_LockballBodyId LOCKBALL_FIELD_TYPE_UNSIGNED
#define LOCKBALL_KIND_LockballJointId LOCKBALL_FIELD_TYPE_UNSIGNED
// These two compile, so that `lockball_simulation_init` can say why it refuses them.
#define LOCKBALL_KIND_float LOCKBALL_FIELD_TYPE_FLOAT
#define LOCKBALL_KIND_double LOCKBALL_FIELD_TYPE_FLOAT

// Adds an event to those of the tick, in a game's `step`.
static inline void lockball_emit(LockballOwnEvents *events, int32_t kind, int32_t subject, int32_t amount) {
    const LockballOwnEvent event = {kind, subject, amount};
    if (events->count < LOCKBALL_MAX_OWN_EVENTS) events->items[events->count] = event;
    events->count++;
}

#endif
