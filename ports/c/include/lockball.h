// lockball: car soccer that gives the same bits on every machine. MIT OR Apache-2.0.
// Generated from ports/c/src by `cargo run -p lockball-header`. The manual is docs/c.md.
//
// Memory     An object is made in `memory`: LOCKBALL_*_SIZE bytes, aligned to LOCKBALL_ALIGNMENT. Its handle is good
//            for as long as that memory is. Only where a call says so is there anything to destroy or close.
// Errors     A call that does not return LOCKBALL_STATUS_OK leaves its object as it was. `why` may always be null.
// Pointers   Null and misaligned ones are refused, but an array of length 0 may be null. What a call writes must
//            not overlap its other arguments.
// Threads    There is no global state. Any number of threads may share what they all hold as const.
// Units      uu (about 1 cm), seconds and radians. z is up and blue defends -y.

#ifndef LOCKBALL_H
#define LOCKBALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The most bytes in a custom command.
#define LOCKBALL_MAX_COMMAND 64

// In the place of a sender's car: the server.
#define LOCKBALL_FROM_SERVER 254

// A command's kind: the match stands still after its tick, and runs only as far as it must to reach further commands.
#define LOCKBALL_PAUSE 1

// A command's kind: a pause ends.
#define LOCKBALL_RESUME 2

// A command's kind: the player of `slot` gives up, and its tick is the last.
#define LOCKBALL_FORFEIT 3

// A command's kind: `length` of `bytes`, which are your own or place a body.
#define LOCKBALL_CUSTOM 4

// Bytes for a `LockballPoseSmoother`.
#define LOCKBALL_POSE_SMOOTHER_SIZE 128

// Bytes for a `LockballSmoother`.
#define LOCKBALL_SMOOTHER_SIZE 4096

// The tiles that each team defends in Dropshot. They are numbered in rows, from the middle of the field outwards.
#define LOCKBALL_TILES_PER_TEAM 70

// The most events in one step.
#define LOCKBALL_MAX_EVENTS 132

// In a field that names a car, pad, team or tile: there is none.
#define LOCKBALL_NONE 255

// Ticks in a second.
#define LOCKBALL_TICK_RATE 120

// The most cars in a world.
#define LOCKBALL_MAX_CARS 8

// 1 as a `LockballScalar`.
#define LOCKBALL_SCALAR_ONE 65536

// 1 as a `LockballGain`.
#define LOCKBALL_GAIN_ONE 4194304

// 1 as a `LockballUnit`.
#define LOCKBALL_UNIT_ONE 1073741824

// Pi as a `LockballGain`.
#define LOCKBALL_PI 13176795

// Memory for any object must be aligned to this many bytes, as `malloc` and arrays of `uint64_t` are.
#define LOCKBALL_ALIGNMENT 8

// Bytes for a `LockballRules`.
#define LOCKBALL_RULES_SIZE 6144

// Bytes for a `LockballGame`.
#define LOCKBALL_GAME_SIZE 10240

// Bytes for a `LockballWorld`.
#define LOCKBALL_WORLD_SIZE 2048

// Bytes for a `LockballBot`.
#define LOCKBALL_BOT_SIZE 128

// Bytes for any `LockballSession`. One with a `LockballCapacity` needs fewer.
#define LOCKBALL_SESSION_SIZE 90112

// Bytes for a `LockballNetwork`.
#define LOCKBALL_NETWORK_SIZE 2048

// Bytes of storage for each machine that hold the traffic of 8 peers at a round trip of a second.
#define LOCKBALL_STORAGE_PER_MACHINE 262144

// The most players at one machine.
#define LOCKBALL_MAX_LOCAL_PLAYERS 4

// Bytes for a `LockballSimulation` of up to 400 fields. A vector counts as four, and an array as one.
#define LOCKBALL_SIMULATION_SIZE 32768

// Bytes more for each further field.
#define LOCKBALL_BYTES_PER_FIELD 80

// The most bytes in a state's struct, and in what `save` writes: 16 MiB.
#define LOCKBALL_MAX_STATE_SIZE 16777216

// The most bytes in an input's struct. Its fields, without their padding, may have 63.
#define LOCKBALL_MAX_INPUT_SIZE 128

// Bytes for a field's name, with its zero byte.
#define LOCKBALL_NAME_SIZE 48

// The most events in one tick of a game of your own.
#define LOCKBALL_MAX_OWN_EVENTS 128

// With a history of this many states a desync always has its evidence, and a right guess is never stepped again.
#define LOCKBALL_FULL_HISTORY 256

// The most bytes in a chat message.
#define LOCKBALL_MAX_CHAT 256

// As a collider: the arena. A car is its slot, and nothing is LOCKBALL_NONE.
#define LOCKBALL_ARENA 254

// As a collider: the ball.
#define LOCKBALL_BALL 253

// The most shapes of one body.
#define LOCKBALL_MAX_BODY_SHAPES 64

// Bytes for a `LockballLevel` with no pieces.
#define LOCKBALL_LEVEL_SIZE 64

// Bytes more for each piece of a level.
#define LOCKBALL_TERRAIN_SIZE 256

// The most corners of a hull's triangles.
#define LOCKBALL_MAX_HULL_CORNERS 372

// The most events in a step of a `LockballScene16`. No more things than this touch, either.
#define LOCKBALL_SCENE16_EVENTS 65

// The same for a `LockballScene128`.
#define LOCKBALL_SCENE128_EVENTS 513

// The most bytes that `lockball_rules_encode` writes.
#define LOCKBALL_MAX_RULES_BYTES 6144

// The most bytes in a message. A buffer for one must be this long.
#define LOCKBALL_MAX_MESSAGE 8192

// The most bytes in a message that is not reliable.
#define LOCKBALL_MAX_DATAGRAM 1100

// The address by which a client knows its server.
#define LOCKBALL_SERVER 0

// Bytes that hold the text of any link, whose host name can have 253.
#define LOCKBALL_LINK_SIZE 448

// Bytes in a key or a ticket.
#define LOCKBALL_SECRET_SIZE 16

// The most bytes in the setup that a host gives its guests.
#define LOCKBALL_MAX_SETUP 4976

// Bytes for a `LockballStatistics`.
#define LOCKBALL_STATISTICS_SIZE 1024

// Bytes in a `LockballText`.
#define LOCKBALL_TEXT_SIZE 256

// The most bytes that `lockball_world_snapshot` writes.
#define LOCKBALL_MAX_SNAPSHOT_BYTES 2048

// The team that defends -y.
#define LOCKBALL_BLUE 0

// The team that defends +y.
#define LOCKBALL_ORANGE 1

// Jumps or dodges on the press, and lifts a jump higher while held.
#define LOCKBALL_JUMP 1

// Boosts while held.
#define LOCKBALL_BOOST 2

// Powerslides while held.
#define LOCKBALL_HANDBRAKE 4

// How a call went. Later versions may add codes.
enum LockballStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It worked.
    LOCKBALL_STATUS_OK = 0,
    // A pointer is null.
    LOCKBALL_STATUS_NULL = 1,
    // A buffer is too short.
    LOCKBALL_STATUS_SHORT = 2,
    // A pointer is not aligned.
    LOCKBALL_STATUS_MISALIGNED = 3,
    // An index, count, flag or string is not one that is allowed.
    LOCKBALL_STATUS_ARGUMENT = 4,
    // The rules are refused.
    LOCKBALL_STATUS_RULES = 5,
    // The bytes are not a baked arena.
    LOCKBALL_STATUS_ARENA = 6,
    // The bytes are not a snapshot of this game.
    LOCKBALL_STATUS_SNAPSHOT = 7,
    // A position, velocity, spin, orientation or amount of boost is out of range.
    LOCKBALL_STATUS_STATE = 8,
    // A network setting is out of range.
    LOCKBALL_STATUS_SETTINGS = 9,
    // This build does not give the reference results.
    LOCKBALL_STATUS_CONFORMANCE = 10,
    // There is nothing to return just now. This ends a polling loop, and is no fault.
    LOCKBALL_STATUS_EMPTY = 11,
    // This machine may not ask that of its session, or not at this point.
    LOCKBALL_STATUS_REFUSED = 12,
    // Too many earlier requests are waiting. Try again in a later frame.
    LOCKBALL_STATUS_BUSY = 13,
    // A file or a socket failed.
    LOCKBALL_STATUS_IO = 14,
    // The file is not a replay that can be used for this.
    LOCKBALL_STATUS_REPLAY = 15,
    // The description of a game is refused.
    LOCKBALL_STATUS_DESCRIPTION = 16,
    // The sync test found that the game is not deterministic.
    LOCKBALL_STATUS_NONDETERMINISTIC = 17,
    // A scene of rigid bodies refuses that.
    LOCKBALL_STATUS_SCENE = 18,
    // A game's own `save` or `load` failed on a state of its own. Its session cannot go on.
    LOCKBALL_STATUS_UNSAVED = 19,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballStatus LockballStatus;
#else
typedef uint32_t LockballStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where a match stands.
enum LockballPhase
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // There is no clock, and a goal resets nothing.
    LOCKBALL_PHASE_FREE_PLAY = 0,
    // The cars wait for a kickoff.
    LOCKBALL_PHASE_COUNTDOWN = 1,
    // The clock runs.
    LOCKBALL_PHASE_PLAYING = 2,
    // A goal has just been scored.
    LOCKBALL_PHASE_GOAL_PAUSE = 3,
    // The match is over.
    LOCKBALL_PHASE_ENDED = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballPhase LockballPhase;
#else
typedef uint32_t LockballPhase;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How damaged a tile is.
enum LockballTileState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // As a match begins.
    LOCKBALL_TILE_STATE_WHOLE = 0,
    // The next damage opens it.
    LOCKBALL_TILE_STATE_CRACKED = 1,
    // The ball falls through it, and cars do not.
    LOCKBALL_TILE_STATE_OPEN = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballTileState LockballTileState;
#else
typedef uint32_t LockballTileState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A rule that is a choice, together with what is chosen. Later releases may add to these.
enum LockballChoice
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Friction between a car and the ball acts in the whole plane of contact.
    LOCKBALL_CHOICE_HIT_FRICTION_PLANE = 0,
    // It acts along one tangent, as in the game.
    LOCKBALL_CHOICE_HIT_FRICTION_GAME = 1,
    // A hit's direction comes from the tick that finds the overlap, as in the game.
    LOCKBALL_CHOICE_HIT_TIMING_TICK = 2,
    // It comes from the moment of touch.
    LOCKBALL_CHOICE_HIT_TIMING_EXACT = 3,
    // A supersonic car destroys opponents.
    LOCKBALL_CHOICE_DEMOLITIONS_ON = 4,
    // It destroys nobody.
    LOCKBALL_CHOICE_DEMOLITIONS_OFF = 5,
    // It destroys anybody.
    LOCKBALL_CHOICE_DEMOLITIONS_FRIENDLY_FIRE = 6,
    // Car soccer. A mode brings its own defaults for the rules that you have not set.
    LOCKBALL_CHOICE_MODE_SOCCAR = 7,
    // A touched ball flies at the opponents' goal by itself.
    LOCKBALL_CHOICE_MODE_HEATSEEKER = 8,
    // The ball must drop through a hoop.
    LOCKBALL_CHOICE_MODE_HOOPS = 9,
    // Car soccer with a puck.
    LOCKBALL_CHOICE_MODE_SNOWDAY = 10,
    // The ball breaks the opponents' floor, and must fall through it.
    LOCKBALL_CHOICE_MODE_DROPSHOT = 11,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballChoice LockballChoice;
#else
typedef uint32_t LockballChoice;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kinds of event. Later versions may add more.
enum LockballEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // No event.
    LOCKBALL_EVENT_KIND_NOTHING = 0,
    // The countdown ended.
    LOCKBALL_EVENT_KIND_KICKOFF = 1,
    // `car` jumped off its wheels.
    LOCKBALL_EVENT_KIND_JUMP = 2,
    // `car` used its second jump to rise.
    LOCKBALL_EVENT_KIND_DOUBLE_JUMP = 3,
    // `car` used its second jump to flip.
    LOCKBALL_EVENT_KIND_DODGE = 4,
    // `car` began to right itself.
    LOCKBALL_EVENT_KIND_AUTO_FLIP = 5,
    // `car` got its second jump back from the ball.
    LOCKBALL_EVENT_KIND_FLIP_RESET = 6,
    // `car` began to touch the ball.
    LOCKBALL_EVENT_KIND_BALL_HIT = 7,
    // The ball bounced off the arena.
    LOCKBALL_EVENT_KIND_BALL_BOUNCE = 8,
    // `car` knocked `victim` away.
    LOCKBALL_EVENT_KIND_BUMP = 9,
    // `car` destroyed `victim`.
    LOCKBALL_EVENT_KIND_DEMOLITION = 10,
    // `car` came back.
    LOCKBALL_EVENT_KIND_RESPAWN = 11,
    // `car` took the boost of `pad`.
    LOCKBALL_EVENT_KIND_PAD_PICKUP = 12,
    // `team` scored. `car` is the scorer, if there is one.
    LOCKBALL_EVENT_KIND_GOAL = 13,
    // Time ran out with the score level.
    LOCKBALL_EVENT_KIND_OVERTIME = 14,
    // The match is over.
    LOCKBALL_EVENT_KIND_MATCH_END = 15,
    // `car` was not grounded, and set three wheels on the arena.
    LOCKBALL_EVENT_KIND_LANDING = 16,
    // The body of `car` met any surface of the arena hard.
    LOCKBALL_EVENT_KIND_WALL_IMPACT = 17,
    // The bounce just before was off a post of the goal that `team` defends.
    LOCKBALL_EVENT_KIND_POST_HIT = 18,
    // The same for the crossbar.
    LOCKBALL_EVENT_KIND_CROSSBAR_HIT = 19,
    // `car` became fast enough to demolish.
    LOCKBALL_EVENT_KIND_SUPERSONIC = 20,
    // In Dropshot, the ball landed on `tile` of those that `team` defends, and did damage.
    LOCKBALL_EVENT_KIND_DAMAGE = 21,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballEventKind LockballEventKind;
#else
typedef uint32_t LockballEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What moves a body.
enum LockballBodyKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Gravity, contacts, joints and forces.
    LOCKBALL_BODY_KIND_DYNAMIC = 0,
    // The velocity and spin that it is given. It pushes and carries dynamic bodies, and nothing stops it.
    LOCKBALL_BODY_KIND_KINEMATIC = 1,
    // Nothing.
    LOCKBALL_BODY_KIND_FIXED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballBodyKind LockballBodyKind;
#else
typedef uint32_t LockballBodyKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The form of a shape.
enum LockballShapeKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // No shape, which only a probe can have. Cast, it is a ray.
    LOCKBALL_SHAPE_KIND_POINT = 0,
    // A ball of the `radius`.
    LOCKBALL_SHAPE_KIND_SPHERE = 1,
    // A box that reaches `half` each way.
    LOCKBALL_SHAPE_KIND_BOX = 2,
    // All within `radius` of a line that runs `half_length` each way along z.
    LOCKBALL_SHAPE_KIND_CAPSULE = 3,
    // The `hull`.
    LOCKBALL_SHAPE_KIND_HULL = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballShapeKind LockballShapeKind;
#else
typedef uint32_t LockballShapeKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a joint holds.
enum LockballJointKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Keeps the `point` of two bodies together, and lets them turn about it.
    LOCKBALL_JOINT_KIND_BALL = 0,
    // Lets them turn only about the `axis` through the `point`.
    LOCKBALL_JOINT_KIND_HINGE = 1,
    // Keeps the body's `point` as far from the `other_point` as it is now, like a rod.
    LOCKBALL_JOINT_KIND_DISTANCE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballJointKind LockballJointKind;
#else
typedef uint32_t LockballJointKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a piece of a level is.
enum LockballTerrainKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // All that is below z = 0.
    LOCKBALL_TERRAIN_KIND_FLOOR = 0,
    // All that is behind the plane through `position` that has the `normal`.
    LOCKBALL_TERRAIN_KIND_PLANE = 1,
    // One of the level's baked arenas, turned by `orientation` and then put at `position`.
    LOCKBALL_TERRAIN_KIND_BAKED_ARENA = 2,
    // The standard field of car soccer, placed in the same way.
    LOCKBALL_TERRAIN_KIND_BUILT_IN_ARENA = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballTerrainKind LockballTerrainKind;
#else
typedef uint32_t LockballTerrainKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened in a scene. Later versions may add kinds.
enum LockballSceneEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Two things began to touch, or a shape touched a mesh from a further side.
    LOCKBALL_SCENE_EVENT_KIND_TOUCHED = 0,
    // `shape` and `other` no longer touch anywhere.
    LOCKBALL_SCENE_EVENT_KIND_PARTED = 1,
    // The solid `shape`, of any body, came into the sensor `other`.
    LOCKBALL_SCENE_EVENT_KIND_ENTERED = 2,
    // It has left.
    LOCKBALL_SCENE_EVENT_KIND_LEFT = 3,
    // The scene had no room for `lost_contacts`, whose shapes can sink into each other.
    LOCKBALL_SCENE_EVENT_KIND_FULL = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballSceneEventKind LockballSceneEventKind;
#else
typedef uint32_t LockballSceneEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kinds of notice. Later versions may add more.
enum LockballNoticeKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Nothing that needs an answer.
    LOCKBALL_NOTICE_KIND_NOTHING = 0,
    // The next poll takes the local input for a tick. A game that sets the input once a frame can ignore this.
    LOCKBALL_NOTICE_KIND_NEED_INPUT = 1,
    // The predicted world moved on by a tick.
    LOCKBALL_NOTICE_KIND_STEPPED = 2,
    // A guess was wrong: `ticks` ticks were simulated again, and no body moved further than `distance`.
    LOCKBALL_NOTICE_KIND_CORRECTED = 3,
    // The confirmed world moved on to `tick`.
    LOCKBALL_NOTICE_KIND_CONFIRMED = 4,
    // `event` happened, perhaps only in a prediction. Play its sound. Its `cue` is later confirmed or withdrawn.
    LOCKBALL_NOTICE_KIND_EVENT_ANNOUNCED = 5,
    // The `event` of `cue` really happened. Count it.
    LOCKBALL_NOTICE_KIND_EVENT_CONFIRMED = 6,
    // The `event` of `cue` was a wrong prediction.
    LOCKBALL_NOTICE_KIND_EVENT_WITHDRAWN = 7,
    // The link to `address` is up, and whoever joined has `slot`.
    LOCKBALL_NOTICE_KIND_JOINED = 8,
    // The machine at `address` has gone. The bot drives `slot` after `tick`.
    LOCKBALL_NOTICE_KIND_LEFT = 9,
    // This machine took the server's or the host's snapshot of `tick`.
    LOCKBALL_NOTICE_KIND_RESYNCED = 10,
    // The hash of `tick` is `ours` here and `theirs` at `address`.
    LOCKBALL_NOTICE_KIND_DESYNC = 11,
    // The other machine's world has arrived, for `lockball_session_differences` and the session's view.
    LOCKBALL_NOTICE_KIND_EVIDENCE = 12,
    // The match was played to its end. Send what is left, then drop the session.
    LOCKBALL_NOTICE_KIND_FINISHED = 13,
    // The session is over in any other way. `lockball_session_ending` says why.
    LOCKBALL_NOTICE_KIND_ABORTED = 14,
    // The car in `slot` has a new `lockball_session_name`.
    LOCKBALL_NOTICE_KIND_NAMED = 15,
    // `lockball_session_chat_message` has bytes from the machine whose first car is `slot`: LOCKBALL_NONE for a
    // spectator, or LOCKBALL_FROM_SERVER. They came by way of `address`.
    LOCKBALL_NOTICE_KIND_CHAT = 16,
    // The match is over, and the session stays open for a rematch. `slot` forfeited, unless it is LOCKBALL_NONE.
    LOCKBALL_NOTICE_KIND_MATCH_OVER = 17,
    // The session's worlds are now the start of the next match.
    LOCKBALL_NOTICE_KIND_REMATCH = 18,
    // The player of `slot` has left the match or come back: see `lockball_session_absence`.
    LOCKBALL_NOTICE_KIND_ABSENCE = 19,
    // The peer at `address` has taken over the host's duties.
    LOCKBALL_NOTICE_KIND_HOST = 20,
    // This machine has lost touch with the match, and tries to get back.
    LOCKBALL_NOTICE_KIND_OUT = 21,
    // It is in touch again.
    LOCKBALL_NOTICE_KIND_BACK = 22,
    // What this peer confirmed after `tick` is no part of the match, since it was cut off.
    LOCKBALL_NOTICE_KIND_UNDONE = 23,
    // The session had no room for some notices. Its statistics count them.
    LOCKBALL_NOTICE_KIND_DROPPED = 24,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballNoticeKind LockballNoticeKind;
#else
typedef uint32_t LockballNoticeKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The parts of an arena that are drawn differently.
enum LockballArenaPart
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The floor, the walls, the ceiling, the goals and the rims.
    LOCKBALL_ARENA_PART_SOLID = 0,
    // What only the ball feels, such as the nets of Hoops.
    LOCKBALL_ARENA_PART_NETS = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballArenaPart LockballArenaPart;
#else
typedef uint32_t LockballArenaPart;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a field holds.
enum LockballFieldType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // A signed integer of 1, 2, 4 or 8 bytes.
    LOCKBALL_FIELD_TYPE_SIGNED = 1,
    // An unsigned one.
    LOCKBALL_FIELD_TYPE_UNSIGNED = 2,
    // An unsigned integer whose bits are buttons. In an input no press of one is lost, where a number counts as a stick.
    LOCKBALL_FIELD_TYPE_BUTTONS = 3,
    // False or true. In an input it is a button.
    LOCKBALL_FIELD_TYPE_BOOL = 4,
    // A `LockballScalar`.
    LOCKBALL_FIELD_TYPE_SCALAR = 5,
    // A `LockballGain`.
    LOCKBALL_FIELD_TYPE_GAIN = 6,
    // A `LockballUnit`.
    LOCKBALL_FIELD_TYPE_UNIT = 7,
    // A `LockballVector`.
    LOCKBALL_FIELD_TYPE_VECTOR = 8,
    // A `LockballDirection`.
    LOCKBALL_FIELD_TYPE_DIRECTION = 9,
    // A `LockballQuaternion`.
    LOCKBALL_FIELD_TYPE_QUATERNION = 10,
    // A `LockballRandom`.
    LOCKBALL_FIELD_TYPE_RANDOM = 11,
    // A scene of rigid bodies. Only a state can hold one.
    LOCKBALL_FIELD_TYPE_SCENE = 12,
    // A struct of your own, with its `fields`.
    LOCKBALL_FIELD_TYPE_STRUCT = 13,
    // It is refused, since machines compute floats differently.
    LOCKBALL_FIELD_TYPE_FLOAT = 14,
    // It is refused, since an address means nothing to another machine.
    LOCKBALL_FIELD_TYPE_POINTER = 15,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LockballFieldType LockballFieldType;
#else
typedef uint32_t LockballFieldType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A computer player. The same slot, seed and worlds give the same inputs on every machine.
typedef struct LockballBot LockballBot;

// Rules and an arena.
typedef struct LockballGame LockballGame;

// The planes and arenas among which a scene's bodies move. It is no part of your state.
typedef struct LockballLevel LockballLevel;

// The host's side of gathering peers. The library allocates it, so end it with `lockball_lobby_close`.
typedef struct LockballLobby LockballLobby;

// Machines that take turns to run a frame, 60 a second, under a virtual clock. An address is a machine's index.
typedef struct LockballNetwork LockballNetwork;

// Follows one pose of any game from tick to tick, and gives the pose to draw at any moment in between.
//
// A move that is faster than 18,000 uu/s, or a correction of more than 600 uu, is shown at once.
typedef struct LockballPoseSmoother LockballPoseSmoother;

// An open replay file.
typedef struct LockballReplay LockballReplay;

// Settings, pads, spawn spots and car presets, from which a game is made.
typedef struct LockballRules LockballRules;

// One machine's part in a networked match.
//
// In each frame: hand it what has arrived, poll until that is empty, send until that is empty too, and draw.
// `now_us` is microseconds since any fixed moment.
typedef struct LockballSession LockballSession;

// A game of your own, once its description has been checked. It must outlive every session that is made from it.
typedef struct LockballSimulation LockballSimulation;

// Follows a world from tick to tick, and gives the frame to draw at any moment in between. It keeps no pointer.
typedef struct LockballSmoother LockballSmoother;

// Counts what each car does in a match.
typedef struct LockballStatistics LockballStatistics;

// One machine's encrypted connections. No call on it waits for the network, unless you ask closing to.
//
// The library allocates it and gives it threads, so end it with `lockball_transport_close`.
typedef struct LockballTransport LockballTransport;

// All that changes in a match. Use it only with the game that made it.
typedef struct LockballWorld LockballWorld;

// A vector.
typedef struct LockballVec3 {
    float x;
    float y;
    float z;
} LockballVec3;

// The ball.
typedef struct LockballBall {
    // In uu.
    struct LockballVec3 position;
    // In uu/s.
    struct LockballVec3 velocity;
    // In rad/s, about the world's axes.
    struct LockballVec3 spin;
} LockballBall;

// What can be set of a car.
typedef struct LockballCarState {
    // Of its centre of mass, in uu.
    struct LockballVec3 position;
    // The quaternion x, y, z, w that turns its axes (x forward, y right, z up) into the world's.
    float orientation[4];
    // In uu/s.
    struct LockballVec3 velocity;
    // In rad/s, about the world's axes.
    struct LockballVec3 spin;
    // From 0 to 100.
    float boost;
} LockballCarState;

// One car of a match. Its place in the array of seats is its slot.
typedef struct LockballSeat {
    // LOCKBALL_BLUE or LOCKBALL_ORANGE.
    uint8_t team;
    // 0 to 5 are octane, dominus, plank, breakout, hybrid and merc.
    uint8_t preset;
} LockballSeat;

// A car.
typedef struct LockballCar {
    // Where it is and how it moves.
    struct LockballCarState state;
    // Its team and preset.
    struct LockballSeat seat;
    // At least three wheels touch something.
    bool is_grounded;
    // It is off the field, waiting to respawn.
    bool is_demolished;
    // Its boost fires.
    bool is_boosting;
    // It is fast enough to demolish.
    bool is_supersonic;
    // It is in a flip.
    bool is_dodging;
    // It can still dodge or double jump.
    bool has_second_jump;
} LockballCar;

// A line of UTF-8, ended by a zero byte.
typedef struct LockballText {
    // The text.
    char text[LOCKBALL_TEXT_SIZE];
} LockballText;

// One player's controls for one tick. An axis runs from -128 to 127, and all zero is hands off.
typedef struct LockballInput {
    // Positive drives forward.
    int8_t throttle;
    // Positive turns right, on the ground.
    int8_t steer;
    // Positive lifts the nose, in the air. A forward dodge is negative.
    int8_t pitch;
    // Positive turns the nose right, in the air.
    int8_t yaw;
    // Positive drops the right side, in the air.
    int8_t roll;
    // Any of LOCKBALL_JUMP, LOCKBALL_BOOST and LOCKBALL_HANDBRAKE.
    uint8_t buttons;
} LockballInput;

// What a session has room for. Machines in one match may differ in it.
typedef struct LockballCapacity {
    // Never read, so you need not set it. In a result it is `sizeof` this struct.
    uint32_t size;
    // Cars in the match, the bots' included.
    uint32_t players;
    // The most ticks ahead of the confirmed one. For a peer that is its input delay and prediction window together. For
    // a client it is the round trip and a few ticks more, and for a server the same of its furthest client.
    uint32_t window;
    // Machines that only watch.
    uint32_t spectators;
    // Room for the two worlds of a desync. Without it a desync is still reported.
    bool evidence;
    // A peer can take a snapshot to enter a match that has begun, and as the host send one. Without it, it is refused.
    bool rejoining;
} LockballCapacity;

// Something that every machine does just before the same tick.
typedef struct LockballCommand {
    // Never read, so you need not set it. In a result it is `sizeof` this struct.
    uint32_t size;
    // LOCKBALL_PAUSE, LOCKBALL_RESUME, LOCKBALL_FORFEIT or LOCKBALL_CUSTOM.
    uint8_t kind;
    // A car.
    uint8_t slot;
    // Once it has happened, the first car of the machine that gave it, or LOCKBALL_FROM_SERVER.
    uint8_t sender;
    // How many of the bytes count.
    uint8_t length;
    // A custom command's.
    uint8_t bytes[LOCKBALL_MAX_COMMAND];
} LockballCommand;

// A field that two machines disagree about. Each text ends with a zero byte.
typedef struct LockballDifference {
    // Such as `units[3].hp` or `ball.position.x`.
    char name[192];
    // Its value on this machine.
    char ours[32];
    // Its value on the other.
    char theirs[32];
} LockballDifference;

// Where to draw a body.
typedef struct LockballFloatPose {
    // In uu.
    struct LockballVec3 position;
    // The unit quaternion x, y, z, w.
    float orientation[4];
} LockballFloatPose;

// The scoreboard.
typedef struct LockballWorldInfo {
    // Bit n is set while pad n has boost to give.
    uint64_t ready_pads;
    // Steps taken so far.
    uint32_t tick;
    // Where the match stands.
    LockballPhase phase;
    // Ticks left, or in overtime ticks played.
    uint32_t clock;
    // Ticks left of a countdown or a goal pause.
    uint32_t pause_ticks;
    // How many cars there are.
    uint32_t car_count;
    // Blue's goals, then orange's.
    uint16_t score[2];
    // Whether the next goal wins.
    bool is_overtime;
} LockballWorldInfo;

// One car in a frame.
typedef struct LockballCarFrame {
    // Of its hitbox, and of the axes that its wheels are in.
    struct LockballFloatPose pose;
    // Front left, front right, rear left and rear right, in the car's axes. They roll about their own y.
    struct LockballFloatPose wheels[4];
    // In uu/s, negative in reverse.
    float forward_speed;
    // How far to lift the nose of the body on its springs, in rad.
    float lean_pitch;
    // How far to drop the right side of the body on its springs, in rad.
    float lean_roll;
    // How far the front wheels are turned, from -1 (left) to 1.
    float steer;
    // From 0 to 100.
    float boost;
    // Its boost fires.
    bool is_boosting;
    // It is fast enough to demolish.
    bool is_supersonic;
    // It is off the field, waiting to respawn.
    bool is_demolished;
} LockballCarFrame;

// Everything that changes in the picture of a match.
typedef struct LockballFrame {
    // The scoreboard, the pads and the number of cars.
    struct LockballWorldInfo info;
    // The ball or the puck. A ball's orientation is only for show.
    struct LockballFloatPose ball;
    // By slot. Only the first `info.car_count` mean anything.
    struct LockballCarFrame cars[LOCKBALL_MAX_CARS];
    // In Dropshot, the `LockballTileState` of blue's tiles and then of orange's.
    uint8_t tiles[2][LOCKBALL_TILES_PER_TEAM];
    // In Dropshot, the team that touched the ball last, or else LOCKBALL_NONE.
    uint8_t charge_team;
    // In Dropshot, the level of the ball's charge, from 0 to 2.
    uint8_t charge_level;
} LockballFrame;

// A hexagon of Dropshot's floor.
typedef struct LockballTile {
    // How damaged it is.
    LockballTileState state;
    // The middle of its top, in uu.
    struct LockballVec3 centre;
    // From there to its corners, in uu. Two of those lie along y.
    float radius;
    // Any part of it that is nearer to y = 0 than this never breaks, in uu.
    float strip;
} LockballTile;

// What a Dropshot ball carries.
typedef struct LockballCharge {
    // The sum of the hits' speeds since it last did damage, in uu/s, up to 24,000.
    float amount;
    // The team that touched it last, or LOCKBALL_NONE. It damages the other team's tiles.
    uint8_t team;
    // From 0 to 2. A landing damages the tiles within this many steps.
    uint8_t level;
} LockballCharge;

// All that a world knows of a car.
typedef struct LockballFullCar {
    // Never read, so you need not set it. In a result it is `sizeof` this struct.
    uint32_t size;
    // LOCKBALL_BLUE or LOCKBALL_ORANGE.
    uint8_t team;
    // As in a `LockballSeat`.
    uint8_t preset;
    // Of its centre of mass, in uu.
    double position[3];
    // The quaternion x, y, z, w. It is normalised, unless its length is within 0.0001 of 1.
    double orientation[4];
    // In uu/s.
    double velocity[3];
    // About the world's axes, in rad/s.
    double spin[3];
    // From 0 to 100.
    double boost;
    // For how long the boost has been firing. The count stops at 255.
    uint8_t boost_ticks;
    // How far the handbrake has taken hold, from 0 to 120.
    uint8_t powerslide;
    // How many wheels touched anything on the last tick. With three or four the car is grounded.
    uint8_t wheels_touching;
    // How many of those touched the arena, and not the ball or a car.
    uint8_t wheels_on_arena;
    // The arena's mean normal under those wheels or, with none, under the hitbox. Zero if neither touched it.
    double ground_normal[3];
    // Whether the jump button was down on the last tick. A jump needs a new press.
    bool jump_was_down;
    // Whether the car was grounded as the last tick began.
    bool was_grounded;
    // Whether it has used a jump since it last landed.
    bool has_jumped;
    // Whether it has used its double jump or dodge.
    bool has_used_second_jump;
    // For how long the held jump has pushed, up to 24; zero once it is over.
    uint8_t jump_hold_ticks;
    // Since that hold ended. The count stops at 255.
    uint8_t ticks_since_jump_hold;
    // Spent in the air since the hold. At 150 it is too late for the second jump. The count stops at 255.
    uint8_t second_jump_ticks;
    // Which tick of a dodge the last one was, up to 79; zero when none is running.
    uint8_t dodge_ticks;
    // For how long pitch stays locked after a dodge, up to 36.
    uint8_t pitch_lock_ticks;
    // The dodge's torque about the right axis, in rad/s^2: 224 for straight ahead.
    int16_t dodge_pitch_torque;
    // The dodge's torque about the forward axis, in rad/s^2: -260 for straight to the right.
    int16_t dodge_roll_torque;
    // Left of a turn off the roof, up to 48; negative against the forward axis.
    int8_t auto_flip_ticks;
    // The plane that the hitbox rests on: the floor, the ceiling, or the wall at +x or at -x.
    uint8_t manifold_plane;
    // How many corners rest on it, up to 4. With none, the other three `manifold_` fields are zero.
    uint8_t manifold_count;
    // Which corners those are, from 0 to 7.
    uint8_t manifold_corners[4];
    // Where on the plane each was last found, in uu.
    double manifold_anchors[4][2];
    // Whether the hitbox touched the ball on the last tick.
    bool touched_ball;
    // Whether that touch gave the ball a hit's extra velocity, which the next tick's then does not.
    bool gave_extra_velocity;
    // For how long it stays supersonic just below the full speed, up to 121; zero when it is not supersonic.
    uint8_t supersonic_ticks;
    // Until it can bump `bump_victim` again, up to 31.
    uint8_t bump_cooldown_ticks;
    // The slot of the car that it last bumped.
    uint8_t bump_victim;
    // Until it comes back from a demolition; zero while it is on the field.
    uint16_t respawn_ticks;
    // The index of the pad that it is on.
    uint8_t pad;
    // For how long it has been on that pad; zero on none.
    uint16_t pad_ticks;
    // For how long it has lain nearly still against other cars or on its hitbox. From 120 it stays until disturbed.
    uint8_t pile_ticks;
} LockballFullCar;

// All that a world knows of the ball. The fields of Snow Day and of Dropshot are read only in that mode.
typedef struct LockballFullBall {
    // Never read, so you need not set it. In a result it is `sizeof` this struct.
    uint32_t size;
    // Of its centre, in uu.
    double position[3];
    // In uu/s.
    double velocity[3];
    // About the world's axes, in rad/s.
    double spin[3];
    // For how long it has been nearly still. At 241 it sleeps, even in the air, until it is touched or given a motion.
    uint8_t slow_ticks;
    // The piece of the arena's shell that it had most contact points with on the last tick.
    uint8_t manifold_piece;
    // Those points from its centre, in steps of 1/128 uu. The unused places are zero, and so are all for a new ball.
    int16_t manifold_points[4][3];
    // For blue and for orange, the slot of its car that last touched the ball, or LOCKBALL_NONE.
    uint8_t last_touches[2];
    // Until it is tossed after a kickoff, in a mode that does so. Zero is never.
    uint8_t toss_ticks;
    // In Heatseeker, the team whose goal it flies at, or LOCKBALL_NONE.
    uint8_t seeking;
    // Until a return can raise the target speed again, up to 121.
    uint8_t rise_cooldown_ticks;
    // The speed that a seeking ball takes on, in uu/s, from 1 to 4,600. An idle ball's is always 2,900.
    uint16_t target_speed;
    // In Snow Day, the quaternion x, y, z, w from the puck's own axes to the world's. A ball's is 0, 0, 0, 1.
    double orientation[4];
    // In Snow Day, the mean normal of what the puck touched on the last tick, which it is pulled towards, or zero.
    double stick_normal[3];
    // In Snow Day, the corners that the puck stands on, from 1 to 40. The unused places are zero.
    uint8_t corners[4];
    // In Snow Day, where in the world each of those was last found, in steps of 1/2 uu.
    int16_t corner_anchors[4][3];
    // In Dropshot, the team that touched it last, or LOCKBALL_NONE.
    uint8_t charge_team;
    // In Dropshot, the amount of its charge, from 0 to 24,000 uu/s. Without a team it is 0.
    double charge;
    // In Dropshot, until it can damage tiles again, up to 12.
    uint8_t damage_cooldown_ticks;
} LockballFullBall;

// What a world holds beside its bodies and pads. The fields of Dropshot are read only in that mode.
typedef struct LockballMatch {
    // Never read, so you need not set it. In a result it is `sizeof` this struct.
    uint32_t size;
    // How many steps have been taken.
    uint32_t tick;
    // A `LockballPhase`.
    uint32_t phase;
    // Left of a countdown or a goal pause or, once the clock is at zero, of the wait for the ball to land. In free
    // play it is 1 from a goal until the ball is well out again.
    uint16_t phase_ticks;
    // Whether the next goal wins.
    bool is_overtime;
    // The ticks that are left, or in overtime the ticks that have been played.
    uint32_t clock;
    // Blue's goals and orange's.
    uint16_t score[2];
    // The team that conceded last, or at first blue. In Heatseeker the next kickoff is its serve.
    uint8_t serving_team;
    // The state of the generator that picks kickoff and respawn spots. Any value is a valid seed.
    uint64_t random;
    // In Dropshot, the `LockballTileState` of each of blue's tiles, and then of orange's.
    uint8_t tiles[2][LOCKBALL_TILES_PER_TEAM];
    // In Dropshot, the ticks until each slot's tank begins to refill, up to 29.
    uint8_t refill_ticks[LOCKBALL_MAX_CARS];
} LockballMatch;

// Facts about a game.
typedef struct LockballGameInfo {
    // Equal on two machines if they have the same physics revision, rules and arena.
    uint64_t fingerprint;
    // Goes up whenever the same inputs would give other results.
    uint32_t physics_revision;
    // How many boost pads there are.
    uint32_t pad_count;
    // How many car presets there are.
    uint32_t preset_count;
    // In uu.
    float ball_radius;
    // The game mode, which a client learns from its server.
    LockballChoice mode;
} LockballGameInfo;

// A boost pad.
typedef struct LockballPad {
    // Its centre.
    struct LockballVec3 position;
    // Whether it fills the tank.
    bool is_big;
} LockballPad;

// A wheel, in its car's axes.
typedef struct LockballWheel {
    // Where its spring is fixed.
    struct LockballVec3 mount;
    // From there to the ground, with the spring relaxed.
    float rest_length;
    // In uu.
    float radius;
} LockballWheel;

// A car's shape in its own axes: x forward, y right and z up from its centre of mass.
typedef struct LockballShape {
    // Length, width and height.
    struct LockballVec3 hitbox_size;
    // The middle of the hitbox.
    struct LockballVec3 hitbox_centre;
    // Front left, front right, rear left, rear right.
    struct LockballWheel wheels[4];
} LockballShape;

// Something that happened. Fields that its kind does not name are LOCKBALL_NONE.
typedef struct LockballEvent {
    // The world's tick after the step.
    uint32_t tick;
    // What it was.
    LockballEventKind kind;
    // A slot.
    uint8_t car;
    // A slot.
    uint8_t victim;
    // A pad's index.
    uint8_t pad;
    // LOCKBALL_BLUE or LOCKBALL_ORANGE.
    uint8_t team;
    // A tile's number.
    uint8_t tile;
} LockballEvent;

// The events of one step, in order.
typedef struct LockballEvents {
    // How many there are.
    uint32_t count;
    // The first `count` are filled in.
    struct LockballEvent items[LOCKBALL_MAX_EVENTS];
} LockballEvents;

// Where and how hard two things met.
typedef struct LockballImpact {
    // Never read, so you need not set it. In a result it is `sizeof` this struct.
    uint32_t size;
    // Whether the event has an impact. If not, the rest is zero.
    bool exists;
    // Where they touched, in uu.
    double point[3];
    // Towards the ball, the victim, or a car that met the arena.
    double normal[3];
    // How fast they were closing along the normal, in uu/s.
    double strength;
} LockballImpact;

// The bits of a Q16.16 number, within ±32,768: lengths and speeds. The maths saturates, and takes any bits.
typedef int32_t LockballScalar;

// The bits of a Q10.22 number, within ±512: angles in rad, spins, and factors above 1.
typedef int32_t LockballGain;

// The bits of a Q2.30 number, within ±2: directions and fractions.
typedef int32_t LockballUnit;

// A generator of random numbers, SplitMix64. Keep it in your state, so that a rollback rewinds it. It is not for secrets.
typedef struct LockballRandom {
    // Start it at your seed.
    uint64_t state;
} LockballRandom;

// An orientation, as a quaternion of length 1. The maths takes one of any other length, such as zero, for no turn.
typedef struct LockballQuaternion {
    LockballUnit x;
    LockballUnit y;
    LockballUnit z;
    LockballUnit w;
} LockballQuaternion;

// A position in uu, a velocity in uu/s, or any other vector in fixed point.
typedef struct LockballVector {
    LockballScalar x;
    LockballScalar y;
    LockballScalar z;
} LockballVector;

// An orientation as three angles in rad, which are applied in this order, each about the body's own axes.
typedef struct LockballEuler {
    // The heading, from +x towards +y.
    LockballGain yaw;
    // Positive lifts the nose.
    LockballGain pitch;
    // Positive lowers the right side.
    LockballGain roll;
} LockballEuler;

// A vector of length 1, or zero for no direction.
typedef struct LockballDirection {
    LockballUnit x;
    LockballUnit y;
    LockballUnit z;
} LockballDirection;

// The bits of a Q32.32 number, within ±2^31: an exact product of two scalars.
typedef int64_t LockballWideScalar;

// A force, a torque or an impulse.
typedef struct LockballWideVector {
    LockballWideScalar x;
    LockballWideScalar y;
    LockballWideScalar z;
} LockballWideVector;

// A simulated network's size and faults.
typedef struct LockballNetworkSettings {
    // The same seed gives the same delays and losses on every platform.
    uint64_t seed;
    // From 1 to 16.
    uint32_t machines;
    // The round trip.
    uint32_t latency_ms;
    // Each one-way trip is longer or shorter by up to this much.
    uint32_t jitter_ms;
    // The thousandths of datagrams that are lost each way.
    uint32_t loss_permille;
} LockballNetworkSettings;

// Whom a message is to or from, and how it travels.
typedef struct LockballEnvelope {
    // Bytes in the message. It must arrive whole or not at all, in any order.
    size_t length;
    // A peer's index, LOCKBALL_SERVER, or any number that a server's transport gives a connection.
    uint32_t address;
    // If not 0, it must be sent again until it arrives. Such messages are rare.
    uint32_t reliable;
} LockballEnvelope;

// One member of a struct. Write it with LOCKBALL_FIELD, or one of the macros beside that.
typedef struct LockballField {
    // What a desync calls it.
    char name[LOCKBALL_NAME_SIZE];
    // A `LockballFieldType`.
    uint32_t kind;
    // From the start of its struct, in bytes.
    size_t offset;
    // The bytes of one item.
    size_t size;
    // The length of an array, or 0 for a single item.
    size_t count;
    // The second length of an array of arrays, or 0.
    size_t columns;
    // The members of a struct, in order.
    const struct LockballField *fields;
    // How many there are.
    size_t field_count;
} LockballField;

// A state's struct or an input's. Write it with LOCKBALL_LAYOUT.
typedef struct LockballLayout {
    // Its `sizeof`.
    size_t bytes;
    // All of its members, in order.
    const struct LockballField *fields;
    // How many there are.
    size_t field_count;
} LockballLayout;

// Something to play a sound for, or to count. If a rollback finds an equal one a few ticks off, it is the same event.
typedef struct LockballOwnEvent {
    // Yours.
    int32_t kind;
    // Yours, such as a unit's index.
    int32_t subject;
    // Yours, such as the damage.
    int32_t amount;
} LockballOwnEvent;

// The events of one tick. Add one with `lockball_emit`.
typedef struct LockballOwnEvents {
    // How many there were. It starts at 0, and the statistics count those that found no room.
    uint32_t count;
    // The first `count` are filled in.
    struct LockballOwnEvent items[LOCKBALL_MAX_OWN_EVENTS];
} LockballOwnEvents;

// A game of your own. Every callback but `step` may be null.
//
// Each is given `context` first. It must give the same result on every machine, must return, and must not call the
// session that calls it.
typedef struct LockballDescription {
    // Tells this game and its rules from any other. Machines play together only if theirs are equal.
    const char *name;
    // Raise it, up to 65535, whenever `step` changes. Machines that differ in it refuse each other, and say so.
    uint32_t revision;
    // Ticks in a second, from 10 to 240.
    uint32_t tick_rate;
    // Slots in a match, from 1 to 8.
    uint32_t players;
    // All that changes. With `save`, it has its `bytes` and no fields.
    struct LockballLayout state;
    // One player's controls for one tick. All zeros is hands off.
    struct LockballLayout input;
    // Yours. It must not hold anything that changes a result during a match.
    void *context;
    // Runs one tick, with an array of one input for each slot. They come from the network, so it must take any.
    void (*step)(void *context, void *state, const void *inputs, struct LockballOwnEvents *events);
    // Whether the match has ended. A prediction can run on past the end, so `step` may still be called.
    bool (*is_over)(void *context, const void *state);
    // Whether a state that came from the network or a file is safe to step, as when its indices are in range.
    bool (*is_valid)(void *context, const void *state);
    // Changes the state as a custom command says, just before a step. `sender` is a slot or LOCKBALL_FROM_SERVER.
    void (*apply_command)(void *context, void *state, uint8_t sender, const uint8_t *bytes, size_t length);
    // Plays a slot that has no player. `input` starts as zeros.
    void (*bot_input)(void *context, const void *state, uint32_t slot, void *input);
    // Turns a player's last input into a guess at the next. Clear here what must happen only once, such as "build".
    void (*guess_input)(void *context, void *input);
    // For a state on the heap: the most bytes that `save` writes.
    size_t saved_bytes;
    // Writes such a state as bytes that are the same on every machine, and returns how many. More than `capacity`
    // means that it failed.
    size_t (*save)(void *context, const void *state, uint8_t *buffer, size_t capacity);
    // Replaces a state, which is all zeros at first, with what `save` wrote. It must refuse any other bytes.
    bool (*load)(void *context, void *state, const uint8_t *bytes, size_t length);
    // Frees what `load` and `step` have allocated for a state.
    void (*release)(void *context, void *state);
} LockballDescription;

// Settings for a peer. All peers need the same numbers of players and spectators; the rest may differ.
typedef struct LockballPeerSettings {
    // This peer's address, and the slot of its car. Spectators follow the players.
    uint32_t index;
    // The first `players` cars have a peer each, and the bot drives the rest.
    uint32_t players;
    // Peers that only watch.
    uint32_t spectators;
    // Ticks between taking an input and using it, up to 60: about 3 for rollback.
    uint32_t input_delay;
    // Ticks that may be run on guesses, up to 120: about 30 for rollback, and 0 for lockstep.
    uint32_t prediction_window;
    // The silence after which a peer is given up. 0 means 5 s.
    uint32_t timeout_ms;
} LockballPeerSettings;

// More settings for a session. Zero is each field's default.
typedef struct LockballSessionOptions {
    // Never read, so you need not set it. In a result it is `sizeof` this struct.
    uint32_t size;
    // A peer or a server stays open when a match is over, for `lockball_session_rematch`.
    bool rematches;
    // A server lets its players pause and resume.
    bool players_may_pause;
    // A server lets its players forfeit.
    bool players_may_forfeit;
    // A server takes its players' custom commands, such as placing the ball.
    bool players_may_command;
    // How many cars a client asks for. 0 means 1.
    uint32_t local_players;
    // The names of a peer's or a client's players, or null: up to 32 bytes of UTF-8 with no control characters.
    const char *names[LOCKBALL_MAX_LOCAL_PLAYERS];
    // Between peers, for each car the index of the peer that steers it, or LOCKBALL_NONE for the bot.
    const uint8_t *owners;
    // How many `owners` there are. With 0 each peer has the car of its index.
    size_t owner_count;
    // What the session has room for, or null for any match.
    const struct LockballCapacity *capacity;
    // Tells this session from earlier ones at its address. With 0 it is drawn, unless the library was built without an
    // operating system: there, give a number that differs each time.
    uint64_t seed;
    // A server plans a series of this many matches, and ends with the last.
    uint32_t matches;
    // A bit for each peer that the match starts without, by index. It may come at any time.
    uint32_t late_peers;
} LockballSessionOptions;

// Settings for a client.
typedef struct LockballClientSettings {
    // The server's key.
    uint8_t key[16];
    // This player's secret: draw it at random, and keep it to get the same car back. All zero asks only to watch.
    uint8_t ticket[16];
    // The silence after which the server is given up. 0 means 10 s.
    uint32_t timeout_ms;
} LockballClientSettings;

// Settings for a server.
typedef struct LockballServerSettings {
    // Only clients that have it are let in. Draw it at random.
    uint8_t key[16];
    // The start is held until this many players have joined.
    uint32_t wait_for;
    // The silence after which a client is dropped. 0 means 5 s.
    uint32_t timeout_ms;
    // 0 steers the clients' clocks. Anything else takes 0, 1 or 2 inputs a tick instead.
    uint32_t throttle_downstream;
} LockballServerSettings;

// A part of a match that the bot played, because the car's player had left.
typedef struct LockballAbsence {
    // The tick with which the player's inputs end.
    uint32_t last_tick;
    // If `is_back`, the tick after which they count again.
    uint32_t back_at;
    // The player has come back.
    bool is_back;
} LockballAbsence;

// The puck of Snow Day.
typedef struct LockballPuck {
    // Where it is and how it moves.
    struct LockballBall ball;
    // The quaternion x, y, z, w that turns its axes into the world's. It is round about its own z.
    float orientation[4];
} LockballPuck;

// A ray or a moving sphere.
typedef struct LockballCast {
    // Never read, so you need not set it. In a result it is `sizeof` this struct.
    uint32_t size;
    // In uu.
    double origin[3];
    // Of any length but zero, with components within 32767.
    double direction[3];
    // In uu, up to 32767.
    double length;
    // In uu, up to 1000. Zero is a ray.
    double radius;
    // It passes through the car in slot n if bit n is set.
    uint32_t ignored_cars;
    // It passes through the ball.
    bool ignores_ball;
    // It passes through the arena.
    bool ignores_arena;
} LockballCast;

// What a cast met.
typedef struct LockballCastHit {
    // Never read, so you need not set it. In a result it is `sizeof` this struct.
    uint32_t size;
    // A slot, LOCKBALL_BALL or LOCKBALL_ARENA. With LOCKBALL_NONE it met nothing, and the rest is zero.
    uint8_t collider;
    // How far the ray, or the sphere's centre, had gone, in uu.
    double distance;
    // Where they touch, in uu.
    double point[3];
    // Out of the collider.
    double normal[3];
} LockballCastHit;

// One wheel, for drawing it and for smoke, skid marks and sound.
typedef struct LockballWheelReading {
    // Never read, so you need not set it. In a result it is `sizeof` this struct.
    uint32_t size;
    // What it stands on: a slot, LOCKBALL_BALL, LOCKBALL_ARENA or LOCKBALL_NONE.
    uint8_t collider;
    // Where it stands, in uu.
    double point[3];
    // Out of the collider.
    double normal[3];
    // How far its spring is pressed in from its rest length, in uu. A wheel that touches nothing hangs at -12.
    double compression;
    // To the right, in rad.
    double steering_angle;
    // The sideways share of its motion over the ground: from 0, rolling, to 1.
    double slip;
    // How fast it slides sideways, in uu/s.
    double slip_speed;
} LockballWheelReading;

// What a replay holds.
typedef struct LockballReplayInfo {
    // The first tick.
    uint32_t first_tick;
    // The last tick.
    uint32_t last_tick;
    // Ticks in a second.
    uint32_t tick_rate;
    // How many slots the match had.
    uint32_t players;
    // Whether it is of car soccer, and not of a game of your own.
    bool is_car_soccer;
    // Whether ticks are missing or the file is cut short.
    bool is_partial;
} LockballReplayInfo;

// A spin: along its axis, and as long as its rate in rad/s.
typedef struct LockballSpin {
    LockballGain x;
    LockballGain y;
    LockballGain z;
} LockballSpin;

// A body to add to a scene. By default it is dynamic, and at rest at the origin.
typedef struct LockballBodyDef {
    // What moves it.
    LockballBodyKind kind;
    // In uu, within ±25,600.
    struct LockballVector position;
    // In the world.
    struct LockballQuaternion orientation;
    // Of its centre of mass, up to 10,000 uu/s.
    struct LockballVector velocity;
    // About the world's axes, up to 250 rad/s.
    struct LockballSpin spin;
    // From 0 to 4: 0.5 by default. A contact has the geometric mean of the two.
    LockballGain friction;
    // From 0, the default, to 1. A contact has the greater of the two.
    LockballUnit restitution;
    // A bit for each layer that it is in: 1 by default.
    uint16_t layers;
    // A bit for each layer that it meets: all by default. Two things touch only if each meets a layer of the other.
    uint16_t meets;
    // The mass of a cubic metre of its shapes: 1 by default.
    LockballScalar density;
    // From 0.0001 to 16,000, or 0 for what the density gives.
    LockballScalar mass;
    // In its own axes, in uu, if `has_centre_of_mass`.
    struct LockballVector centre_of_mass;
    // In uu, or zero for the inertia of its shapes. The moment about each of its axes is the mass times the square.
    struct LockballVector radii_of_gyration;
    // The rate at which it loses speed, from 0, the default, to 100 a second.
    LockballGain damping;
    // The same for its spin.
    LockballGain spin_damping;
    // How much of the scene's gravity it feels, from -3 to 3: 1 by default.
    LockballGain gravity_scale;
    // Whether `centre_of_mass` stands in for the middle of its shapes.
    bool has_centre_of_mass;
    // Whether it stops being simulated once it and all that it touches lie still: yes by default.
    bool can_sleep;
} LockballBodyDef;

// A convex shape, and where it sits on its body. Start from all zeros.
typedef struct LockballShapeDef {
    // Which of the next four fields count.
    LockballShapeKind kind;
    // In uu, from 2.
    LockballScalar radius;
    // In uu.
    LockballScalar half_length;
    // In uu, each from 2.
    struct LockballVector half;
    // An index into the call's `hulls`.
    uint32_t hull;
    // In the body's axes, in uu.
    struct LockballVector position;
    // On the body. Zero is no turn.
    struct LockballQuaternion orientation;
    // Whether it only reports what enters and leaves it.
    bool is_sensor;
} LockballShapeDef;

// A convex solid with flat faces. It is a plain value, but no part of your state: a scene copies what it needs.
typedef struct LockballHull {
    // The library's own.
    uint64_t opaque[320];
} LockballHull;

// Names a body of a scene. It can be kept in your state, and is never given out again. 0 names none.
typedef uint32_t LockballBodyId;

// A body in a scene.
typedef struct LockballBody {
    // Its name.
    LockballBodyId id;
    // What moves it.
    LockballBodyKind kind;
    // Of the frame in which its shapes were given, in uu.
    struct LockballVector position;
    // Of that frame.
    struct LockballQuaternion orientation;
    // In the world, in uu.
    struct LockballVector centre_of_mass;
    // Of its centre of mass, in uu/s.
    struct LockballVector velocity;
    // About the world's axes, in rad/s.
    struct LockballSpin spin;
    // Zero unless it is dynamic.
    LockballScalar mass;
    // A bit for each layer that it is in.
    uint16_t layers;
    // A bit for each layer that it meets.
    uint16_t meets;
    // How many shapes it has.
    uint16_t shape_count;
    // Whether it has lain still for so long that it is not simulated.
    bool is_asleep;
} LockballBody;

// A joint to add to a scene. Start from all zeros. Points and the axis are in the world, for the bodies as they stand.
typedef struct LockballJointDef {
    // What it holds.
    LockballJointKind kind;
    // The body that it holds.
    LockballBodyId body;
    // The body that it holds that one to, or 0 for the world. One of the two must be dynamic.
    LockballBodyId other;
    // In uu.
    struct LockballVector point;
    // Of a distance joint, in uu.
    struct LockballVector other_point;
    // Of a hinge. It has any length.
    struct LockballVector axis;
    // Where a hinge stops if it `has_angles`, in rad from -pi, as `lockball_scene_angle` measures it.
    LockballGain least_angle;
    // Where it stops the other way, in rad up to pi.
    LockballGain greatest_angle;
    // How short a distance joint can be if it `has_lengths`, in uu. With 0 it is a rope.
    LockballScalar least_length;
    // How long it can be, up to 10,000 uu.
    LockballScalar greatest_length;
    // What a hinge's motor drives it towards, in rad/s. With 0 the motor is friction.
    LockballGain motor_speed;
    // The motor's greatest torque, a mass times uu²/s².
    LockballWideScalar motor_torque;
    // Whether a hinge has limits.
    bool has_angles;
    // Whether a distance joint has a range of lengths.
    bool has_lengths;
    // Whether the two bodies also touch each other.
    bool bodies_touch;
} LockballJointDef;

// Names a joint of a scene. It can be kept in your state, and is never given out again. 0 names none.
typedef uint32_t LockballJointId;

// A piece of a level. By default it is the floor.
typedef struct LockballTerrainDef {
    // What it is.
    LockballTerrainKind kind;
    // In uu, within ±25,600.
    struct LockballVector position;
    // Of a plane, towards its free side. It has any length.
    struct LockballVector normal;
    // Of an arena.
    struct LockballQuaternion orientation;
    // Where a baked arena starts in the level's `arenas`, in bytes.
    uint32_t arena_start;
    // How many bytes it has there.
    uint32_t arena_length;
    // From 0 to 4: 0.5 by default.
    LockballGain friction;
    // From 0, the default, to 1.
    LockballUnit restitution;
    // A bit for each layer that it is in: 1 by default.
    uint16_t layers;
} LockballTerrainDef;

// What is cast, or tested for overlaps. Start from all zeros, which is a point that finds every solid thing.
typedef struct LockballProbe {
    // In the world, in uu.
    struct LockballVector position;
    // It reaches up to 2,000 uu from the position.
    struct LockballShapeDef shape;
    // A body that it does not find, or 0.
    LockballBodyId ignored_body;
    // A bit for each layer that it does not meet. It finds what is in any other layer.
    uint16_t ignored_layers;
    // Whether it finds sensors too.
    bool finds_sensors;
} LockballProbe;

// One of a body's shapes, or a piece of the level.
typedef struct LockballShapeId {
    // The body, or 0 for the level.
    LockballBodyId body;
    // Its place among the body's shapes or the level's pieces, in the order in which they were given.
    uint32_t index;
} LockballShapeId;

// What a cast met first.
typedef struct LockballProbeHit {
    // What it met.
    struct LockballShapeId shape;
    // How far the probe went, in uu.
    LockballScalar distance;
    // Where the probe then is, in uu. For a ray, that is on the surface.
    struct LockballVector position;
    // The surface's, towards the probe.
    struct LockballDirection normal;
} LockballProbeHit;

// What holds for a whole scene.
typedef struct LockballSceneSettings {
    // Ticks in a second, from 30 to 240: 60 by default.
    uint32_t tick_rate;
    // The least number of solver steps in a second, from 120 to 960: 240 by default. More make contacts stiffer.
    uint32_t substep_rate;
    // In uu/s², up to 10,000: 981 along -z by default.
    struct LockballVector gravity;
    // Bodies that meet more slowly than this do not bounce. It is in uu/s, from 1 to 10,000: 100 by default.
    LockballScalar bounce_speed;
} LockballSceneSettings;

// Where and how hard a shape presses on something. A shape can have several with one mesh, as in a corner.
typedef struct LockballTouching {
    // Of a dynamic body.
    struct LockballShapeId shape;
    // What it touches.
    struct LockballShapeId other;
    // The centre of the load, in the world, in uu.
    struct LockballVector point;
    // Towards `shape`.
    struct LockballDirection normal;
    // Along the normal during the last tick: a mass times uu/s.
    LockballWideScalar impulse;
} LockballTouching;

// Something that happened in a step. What its kind does not tell of is zero.
typedef struct LockballSceneEvent {
    // What happened.
    LockballSceneEventKind kind;
    // How many contacts found no room.
    uint32_t lost_contacts;
    // Which two things it happened to. Only a touch has the point, the normal and the impulse.
    struct LockballTouching touch;
} LockballSceneEvent;

// Something that happened in a session. Only the fields that its kind names mean anything.
typedef struct LockballNotice {
    // A hash.
    uint64_t ours;
    // A hash.
    uint64_t theirs;
    // What it was.
    LockballNoticeKind kind;
    // A tick's number.
    uint32_t tick;
    // A count of ticks.
    uint32_t ticks;
    // In uu.
    float distance;
    // Another machine.
    uint32_t address;
    // The same in both notices of one event.
    uint32_t cue;
    // A game event.
    struct LockballEvent event;
    // A car, or LOCKBALL_NONE for a spectator.
    uint8_t slot;
    // When a match or the session is over: this machine finished it out of touch, so the others may have another result.
    bool alone;
    // In the place of `event`, in a game of your own.
    struct LockballOwnEvent own_event;
} LockballNotice;

// What a session has to show. The pointers are into its memory, and good until the next call that changes it. Car
// soccer has the game and the worlds, and a game of your own has the states.
typedef struct LockballSessionView {
    // The rules and arena. A client has the server's rules once it has joined.
    const struct LockballGame *game;
    // The world to draw.
    const struct LockballWorld *predicted;
    // The latest world that rests on no guess.
    const struct LockballWorld *confirmed;
    // After a desync, this machine's world of that tick, or null.
    const struct LockballWorld *evidence_ours;
    // After a desync, the other machine's world of that tick, or null.
    const struct LockballWorld *evidence_theirs;
    // How far the clock has come towards the next tick, from 0 to 1, for interpolation.
    float tick_fraction;
    // The car that this machine steers, or LOCKBALL_NONE.
    uint8_t slot;
    // Which match of the session this is, from 1.
    uint32_t match_number;
    // How many matches the server has planned, or 0.
    uint32_t planned_matches;
    // The tick of what is predicted.
    uint32_t tick;
    // The tick of what is confirmed.
    uint32_t confirmed_tick;
    // The hash of what is confirmed.
    uint64_t confirmed_hash;
    // Your state to draw.
    const void *predicted_state;
    // Your latest state that rests on no guess.
    const void *confirmed_state;
} LockballSessionView;

// How a session has gone. Counts are totals; where there are several links, the rest are of the worst one.
typedef struct LockballStats {
    // Inputs that came too late for their tick.
    uint64_t starved_inputs;
    // Times that the predicted world was rewound.
    uint64_t rollbacks;
    // Rollbacks that moved a body by at least 1 uu.
    uint64_t corrections;
    // Ticks whose hash was found equal to the others'.
    uint64_t agreed_ticks;
    // Hashes that were found to differ.
    uint64_t desyncs;
    // Messages that were malformed, ancient, too far ahead, too many, from a stranger or of another match.
    uint64_t dropped_messages;
    // Bytes of messages.
    uint64_t bytes_sent;
    // Bytes of messages.
    uint64_t bytes_received;
    // The last tick whose hash was found equal.
    uint32_t agreed_tick;
    // Inputs that wait for their tick.
    uint32_t buffer_depth;
    // The smoothed round trip.
    float round_trip_ms;
    // The share of incoming datagrams that were lost, from 0 to 1.
    float loss;
    // The furthest that a rollback moved a body, in uu.
    float largest_correction;
    // Events and other notices that the session had no room for.
    uint64_t dropped_notices;
} LockballStats;

// Where a match is, the certificate that proves it, and the key to it. Whoever has the link can join.
//
// The calls for links, transports and lobbies are only in a library that was built with sockets.
typedef struct LockballLink {
    // `lockball://HOST:PORT/CERTIFICATE/KEY`, ended by a zero byte.
    char text[LOCKBALL_LINK_SIZE];
    // A copy of its key, for a server's or a client's settings.
    uint8_t key[LOCKBALL_SECRET_SIZE];
} LockballLink;

// A peer's place in a match, with what its session's settings and options need.
typedef struct LockballSeating {
    // This peer's index. The host's is 0.
    uint32_t index;
    // How many peers play.
    uint32_t players;
    // How many watch.
    uint32_t spectators;
    // A bit for each peer that the match starts without, by index. It is 0 for a peer that came after the start.
    uint32_t late_peers;
    // The secret with which `lockball_lobby_join` gets this seat back after a restart.
    uint8_t ticket[LOCKBALL_SECRET_SIZE];
} LockballSeating;

// What one car has done. docs/world.md defines each count.
typedef struct LockballCarStatistics {
    // Never read, so you need not set it. In a result it is `sizeof` this struct.
    uint32_t size;
    // Goals whose event names it as the scorer.
    uint32_t goals;
    // Plays that put the ball on target.
    uint32_t shots;
    // Plays that took the ball off target for its own goal.
    uint32_t saves;
    // Goals of a teammate within five seconds of its touch.
    uint32_t assists;
    // Goals against its team that it touched last, and that were not on target before.
    uint32_t own_goals;
} LockballCarStatistics;

// A scene with room for 16 bodies, 16 joints, 32 shapes, 64 contacts, and 64 vertices and faces of different hulls.
//
// It is a plain value: keep it in your state, and copy it as you like. Every `scene` argument points to one of these
// or to a `LockballScene128`. All zeros is a scene that is not made yet, which calls refuse. Its bytes mean something
// only to the program that made them, and equal scenes can differ in them, so never send, save or compare them.
typedef struct LockballScene16 {
    // The library's own.
    uint64_t opaque[2560];
} LockballScene16;

// As `LockballScene16`, with eight times the room.
typedef struct LockballScene128 {
    // The library's own.
    uint64_t opaque[20480];
} LockballScene128;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The ball.
LockballStatus lockball_world_ball(const struct LockballWorld *world, struct LockballBall *ball);

// One car.
LockballStatus lockball_world_car(const struct LockballWorld *world, size_t slot, struct LockballCar *car);

// Places the ball. The same floats give the same state on every machine, but they hold fewer bits than a state does.
// A puck lies level, and Dropshot's tiles stay as they are.
LockballStatus lockball_world_set_ball(struct LockballWorld *world,
                                       const struct LockballGame *game,
                                       const struct LockballBall *ball,
                                       struct LockballText *why);

// Places a car, with no jump or dodge used. The orientation is normalised.
LockballStatus lockball_world_set_car(struct LockballWorld *world,
                                      const struct LockballGame *game,
                                      size_t slot,
                                      const struct LockballCarState *car,
                                      struct LockballText *why);

// Fills `path` with the ball of the next `ticks` ticks: exactly what the world will do if nobody touches it.
LockballStatus lockball_world_predict_ball(const struct LockballWorld *world,
                                           const struct LockballGame *game,
                                           struct LockballBall *path,
                                           size_t ticks);

// Makes a bot for the car in `slot`. The bots of a match can share a seed.
LockballStatus lockball_bot_init(void *memory, size_t size, size_t slot, uint64_t seed, struct LockballBot **bot);

// The bot's input for the next step. Call it once a tick.
LockballStatus lockball_bot_play(struct LockballBot *bot,
                                 const struct LockballGame *game,
                                 const struct LockballWorld *world,
                                 struct LockballInput *input);

// The bytes of memory for a peer with this capacity in its options. They depend on the target and the release.
LockballStatus lockball_peer_size(const struct LockballCapacity *capacity, size_t *size);

// As `lockball_peer_size`, for a client.
LockballStatus lockball_client_size(const struct LockballCapacity *capacity, size_t *size);

// As `lockball_peer_size`, for a server.
LockballStatus lockball_server_size(const struct LockballCapacity *capacity, size_t *size);

// Gives a command. A server takes only those that its options allow.
LockballStatus lockball_session_command(struct LockballSession *session, const struct LockballCommand *command);

// Gives the custom command that does `lockball_world_set_ball` on every machine.
LockballStatus lockball_session_set_ball(struct LockballSession *session,
                                         const struct LockballBall *ball,
                                         struct LockballText *why);

// Gives the custom command that does `lockball_world_set_car` on every machine.
LockballStatus lockball_session_set_car(struct LockballSession *session,
                                        uint8_t slot,
                                        const struct LockballCarState *car,
                                        struct LockballText *why);

// One of the commands of the tick that was just confirmed, counted from 0. It is empty after the last.
LockballStatus lockball_session_confirmed_command(const struct LockballSession *session,
                                                  size_t index,
                                                  struct LockballCommand *command);

// Whether a pause holds the match.
LockballStatus lockball_session_is_paused(const struct LockballSession *session, bool *is_paused);

// Plays fixed cases and compares every tick with stored hashes. Call it once on each new platform or compiler.
// `report` gets what the command `lockball selfcheck` prints, and `why` the case and tick that differ.
// A build with only soccer plays fewer cases, so its report is another.
LockballStatus lockball_conformance_run(struct LockballText *report, struct LockballText *why);

// After a notice of evidence, lists the first `capacity` fields that differ, and says how many it wrote.
// It is empty unless the session has both states, which takes a history.
LockballStatus lockball_session_differences(const struct LockballSession *session,
                                            struct LockballDifference *differences,
                                            size_t capacity,
                                            size_t *count);

// Starts at rest at `pose`, in a game with `tick_rate` ticks a second. Start anew to show a short teleport at once.
LockballStatus lockball_pose_smoother_init(void *memory,
                                           size_t size,
                                           const struct LockballFloatPose *pose,
                                           uint32_t tick_rate,
                                           struct LockballPoseSmoother **smoother);

// Takes the pose after one more tick.
LockballStatus lockball_pose_smoother_step(struct LockballPoseSmoother *smoother, const struct LockballFloatPose *pose);

// Takes the pose after a rollback. The body stays where it is shown, and then glides to where it is.
LockballStatus lockball_pose_smoother_correct(struct LockballPoseSmoother *smoother,
                                              const struct LockballFloatPose *pose);

// The pose to draw when the clock has come `fraction` of the way, from 0 to 1, towards the next tick.
LockballStatus lockball_pose_smoother_pose(const struct LockballPoseSmoother *smoother,
                                           float fraction,
                                           struct LockballFloatPose *pose);

// Starts at rest at `world`. Start anew for another match.
LockballStatus lockball_smoother_init(void *memory,
                                      size_t size,
                                      const struct LockballGame *game,
                                      const struct LockballWorld *world,
                                      struct LockballSmoother **smoother);

// Takes the world after one more tick.
LockballStatus lockball_smoother_step(struct LockballSmoother *smoother,
                                      const struct LockballGame *game,
                                      const struct LockballWorld *world);

// Takes the world after a rollback. The bodies stay where they are shown, and then glide to where they are.
LockballStatus lockball_smoother_correct(struct LockballSmoother *smoother,
                                         const struct LockballGame *game,
                                         const struct LockballWorld *world);

// What to draw when the clock has come `fraction` of the way, from 0 to 1, towards the next tick. It lies between the
// last two ticks, so it never shows a guess of its own.
LockballStatus lockball_smoother_frame(const struct LockballSmoother *smoother,
                                       float fraction,
                                       struct LockballFrame *frame);

// Writes the triangles of a `LockballArenaPart`, in uu, as x, y and z of each corner, and the number of floats into
// `count`. With null and a `capacity` of 0 it gives only the count.
//
// (b - a) x (c - a) points into the playable space. The call is only in a library that was built with replays. It
// allocates, so call it as a match loads.
LockballStatus lockball_game_triangles(const struct LockballGame *game,
                                       uint32_t part,
                                       float *coordinates,
                                       size_t capacity,
                                       size_t *count);

// One of the tiles that `team` defends. In any mode but Dropshot it gives LOCKBALL_STATUS_ARGUMENT.
LockballStatus lockball_world_tile(const struct LockballWorld *world,
                                   uint8_t team,
                                   size_t number,
                                   struct LockballTile *tile);

// The ball's charge. Until a car touches it, and in any mode but Dropshot, it has no team and the rest is zero.
LockballStatus lockball_world_charge(const struct LockballWorld *world, struct LockballCharge *charge);

// Pushes the ball and wakes it. `impulse` is x, y and z of the change of velocity, in uu/s. It acts at `point`, three
// world coordinates, or if that is null at the centre.
LockballStatus lockball_world_apply_ball_impulse(struct LockballWorld *world,
                                                 const struct LockballGame *game,
                                                 const double *impulse,
                                                 const double *point,
                                                 struct LockballText *why);

// The same for a car. A demolished one feels nothing.
LockballStatus lockball_world_apply_car_impulse(struct LockballWorld *world,
                                                const struct LockballGame *game,
                                                size_t slot,
                                                const double *impulse,
                                                const double *point,
                                                struct LockballText *why);

// Adds from -100 to 100 to a car's tank, which stops at empty and at full.
LockballStatus lockball_world_give_boost(struct LockballWorld *world,
                                         const struct LockballGame *game,
                                         size_t slot,
                                         double amount,
                                         struct LockballText *why);

// Takes a car off the field for the rules' respawn time, with no event.
LockballStatus lockball_world_demolish(struct LockballWorld *world,
                                       const struct LockballGame *game,
                                       size_t slot,
                                       struct LockballText *why);

// Places a new car in the slot after the last.
LockballStatus lockball_world_add_car(struct LockballWorld *world,
                                      const struct LockballGame *game,
                                      const struct LockballSeat *seat,
                                      const struct LockballCarState *car,
                                      struct LockballText *why);

// Takes a car out. Those in later slots move down by one.
LockballStatus lockball_world_remove_car(struct LockballWorld *world,
                                         const struct LockballGame *game,
                                         size_t slot,
                                         struct LockballText *why);

// Changes a car's team or preset. It keeps its place, motion, boost and timers.
LockballStatus lockball_world_set_seat(struct LockballWorld *world,
                                       const struct LockballGame *game,
                                       size_t slot,
                                       const struct LockballSeat *seat,
                                       struct LockballText *why);

// Every field of a car.
LockballStatus lockball_world_full_car(const struct LockballWorld *world, size_t slot, struct LockballFullCar *car);

// Sets every field of a car. To move one elsewhere, call `lockball_world_set_car` first, which finds its wheels' contacts.
LockballStatus lockball_world_set_full_car(struct LockballWorld *world,
                                           const struct LockballGame *game,
                                           size_t slot,
                                           const struct LockballFullCar *car,
                                           struct LockballText *why);

// Puts a car `ticks` into a dodge, from 1 to 79, with both jumps used. `ahead` and `right` are from -1 to 1.
LockballStatus lockball_world_set_dodge(struct LockballWorld *world,
                                        const struct LockballGame *game,
                                        size_t slot,
                                        uint32_t ticks,
                                        double ahead,
                                        double right,
                                        struct LockballText *why);

// Every field of the ball.
LockballStatus lockball_world_full_ball(const struct LockballWorld *world, struct LockballFullBall *ball);

// Sets every field of the ball, and leaves the cars as they are.
LockballStatus lockball_world_set_full_ball(struct LockballWorld *world,
                                            const struct LockballGame *game,
                                            const struct LockballFullBall *ball,
                                            struct LockballText *why);

// Tick, phase, clock, score and tiles.
LockballStatus lockball_world_match(const struct LockballWorld *world, struct LockballMatch *state);

// Sets tick, phase, clock, score and tiles. No body moves, even for a countdown.
LockballStatus lockball_world_set_match(struct LockballWorld *world,
                                        const struct LockballGame *game,
                                        const struct LockballMatch *state,
                                        struct LockballText *why);

// The ticks until a pad is back. Zero is ready.
LockballStatus lockball_world_pad_cooldown(const struct LockballWorld *world, size_t pad, uint32_t *ticks);

// Sets the ticks until a pad is back, up to 65535.
LockballStatus lockball_world_set_pad_cooldown(struct LockballWorld *world,
                                               const struct LockballGame *game,
                                               size_t pad,
                                               uint32_t ticks,
                                               struct LockballText *why);

// Makes a game. `rules` are copied; null means the standard ones.
//
// `arena` is what the command `lockball arena bake` wrote; null and 0 mean the mode's built-in arena. It is not copied, so it
// can be in flash, and must stay as it is for as long as the game or any session made from it is used.
LockballStatus lockball_game_init(void *memory,
                                  size_t size,
                                  const struct LockballRules *rules,
                                  const uint8_t *arena,
                                  size_t arena_length,
                                  struct LockballGame **game,
                                  struct LockballText *why);

// Makes a game for a client, which plays by its server's rules. Until those come it has the standard ones, whose spots
// need not lie inside `arena`, so start no match of your own from it. `arena` is as for `lockball_game_init`.
LockballStatus lockball_game_init_for_joining(void *memory,
                                              size_t size,
                                              const uint8_t *arena,
                                              size_t arena_length,
                                              struct LockballGame **game,
                                              struct LockballText *why);

// Facts about a game.
LockballStatus lockball_game_info(const struct LockballGame *game, struct LockballGameInfo *info);

// One boost pad.
LockballStatus lockball_game_pad(const struct LockballGame *game, size_t index, struct LockballPad *pad);

// The shape of one preset.
LockballStatus lockball_game_shape(const struct LockballGame *game, uint8_t preset, struct LockballShape *shape);

// As `lockball_world_step`. `impacts` is an array of LOCKBALL_MAX_EVENTS, and gets one item for each of the events.
LockballStatus lockball_world_step_with_impacts(struct LockballWorld *world,
                                                const struct LockballGame *game,
                                                const struct LockballInput *inputs,
                                                size_t input_count,
                                                struct LockballEvents *events,
                                                struct LockballImpact *impacts);

// The impact of the event in a notice. A session remembers its last 32, so ask at once.
LockballStatus lockball_session_impact(const struct LockballSession *session,
                                       const struct LockballEvent *event,
                                       struct LockballImpact *impact);

// A whole number.
LockballScalar lockball_from_int(int32_t whole);

// The greatest whole number that is not above `a`.
int32_t lockball_to_int(LockballScalar a);

// The nearest whole number, with ties away from zero.
LockballScalar lockball_round(LockballScalar a);

// The quotient of two integers, or of two numbers of one format, cut towards zero.
LockballScalar lockball_scalar_ratio(int32_t numerator, int32_t denominator);

// The quotient of two integers, or of two numbers of one format, cut towards zero.
LockballGain lockball_gain_ratio(int32_t numerator, int32_t denominator);

// The quotient of two integers, or of two numbers of one format, cut towards zero.
LockballUnit lockball_unit_ratio(int32_t numerator, int32_t denominator);

// `a + b`, in any one format.
int32_t lockball_add(int32_t a, int32_t b);

// `a - b`, in any one format.
int32_t lockball_sub(int32_t a, int32_t b);

// `a` without its sign, in any format.
int32_t lockball_abs(int32_t a);

// `a * b` in the format of `a`, to the nearest step, with ties away from zero.
int32_t lockball_mul(int32_t a, LockballScalar b);

// `a * b` in the format of `a`, to the nearest step, with ties away from zero.
int32_t lockball_mul_gain(int32_t a, LockballGain b);

// `a * b` in the format of `a`, to the nearest step, with ties away from zero.
int32_t lockball_mul_unit(int32_t a, LockballUnit b);

// `a / b` in the format of `a`, cut towards zero. Dividing by zero saturates, but 0 / 0 is 0.
int32_t lockball_div(int32_t a, LockballScalar b);

// `a / b` in the format of `a`, cut towards zero. Dividing by zero saturates, but 0 / 0 is 0.
int32_t lockball_div_gain(int32_t a, LockballGain b);

// `a / b` in the format of `a`, cut towards zero. Dividing by zero saturates, but 0 / 0 is 0.
int32_t lockball_div_unit(int32_t a, LockballUnit b);

// The number `fraction` of the way from `a` to `b`, in any one format.
int32_t lockball_lerp(int32_t a, int32_t b, LockballUnit fraction);

// The square root, which is zero for a negative number.
LockballScalar lockball_sqrt(LockballScalar a);

// The sine of an angle in rad.
LockballUnit lockball_sin(LockballGain angle);

// The cosine of an angle in rad.
LockballUnit lockball_cos(LockballGain angle);

// The angle of (x, y) from +x towards +y, in rad from -pi to pi. The two have any one format.
LockballGain lockball_atan2(int32_t y, int32_t x);

// The nearest `LockballGain`.
LockballGain lockball_scalar_to_gain(LockballScalar a);

// The nearest `LockballUnit`.
LockballUnit lockball_scalar_to_unit(LockballScalar a);

// The nearest `LockballScalar`.
LockballScalar lockball_gain_to_scalar(LockballGain a);

// The nearest `LockballUnit`.
LockballUnit lockball_gain_to_unit(LockballGain a);

// The nearest `LockballScalar`.
LockballScalar lockball_unit_to_scalar(LockballUnit a);

// The nearest `LockballGain`.
LockballGain lockball_unit_to_gain(LockballUnit a);

// The nearest float, for drawing.
float lockball_scalar_to_float(LockballScalar a);

// The nearest float, for drawing.
float lockball_gain_to_float(LockballGain a);

// The nearest float, for drawing.
float lockball_unit_to_float(LockballUnit a);

// The next 32 random bits. A null generator gives 0.
uint32_t lockball_random_next(struct LockballRandom *random);

// A number from 0 to `bound` - 1. A bound of 0 or a null generator gives 0.
uint32_t lockball_random_below(struct LockballRandom *random, uint32_t bound);

// Upright, with a heading in rad from +x towards +y.
struct LockballQuaternion lockball_quaternion_from_yaw(LockballGain heading);

// The turn by an angle in rad about an axis of any length. A zero axis gives no turn.
struct LockballQuaternion lockball_quaternion_from_axis_angle(struct LockballVector axis, LockballGain angle);

// The orientation that has these angles.
struct LockballQuaternion lockball_quaternion_from_euler(struct LockballEuler angles);

// Angles that give this orientation again. The pitch is within ±pi/2, and the others within ±pi.
struct LockballEuler lockball_quaternion_to_euler(struct LockballQuaternion turn);

// The turn by `b` and then by `a`. It is brought back to a length of 1, so a chain of products does not drift.
struct LockballQuaternion lockball_quaternion_mul(struct LockballQuaternion a, struct LockballQuaternion b);

// The turn that undoes this one.
struct LockballQuaternion lockball_quaternion_inverse(struct LockballQuaternion turn);

// The orientation `fraction` of the way from `a` to `b`, by the shorter turn.
struct LockballQuaternion lockball_quaternion_slerp(struct LockballQuaternion a,
                                                    struct LockballQuaternion b,
                                                    LockballUnit fraction);

// A vector in a body's own axes, as the world sees it.
struct LockballVector lockball_quaternion_to_world(struct LockballQuaternion turn, struct LockballVector local);

// A vector in the world's axes, as a body sees it.
struct LockballVector lockball_quaternion_to_local(struct LockballQuaternion turn, struct LockballVector world);

// A vector of whole numbers.
struct LockballVector lockball_vector_from_ints(int32_t x, int32_t y, int32_t z);

// `a + b`.
struct LockballVector lockball_vector_add(struct LockballVector a, struct LockballVector b);

// `a - b`.
struct LockballVector lockball_vector_sub(struct LockballVector a, struct LockballVector b);

// `a * factor`.
struct LockballVector lockball_vector_scale(struct LockballVector a, LockballScalar factor);

// `a * factor`.
struct LockballVector lockball_vector_scale_gain(struct LockballVector a, LockballGain factor);

// `a * factor`.
struct LockballVector lockball_vector_scale_unit(struct LockballVector a, LockballUnit factor);

// The dot product, rounded once. Two vectors of length 182 can saturate it.
LockballScalar lockball_vector_dot(struct LockballVector a, struct LockballVector b);

// How far `a` goes along a direction: their dot product.
LockballScalar lockball_vector_along(struct LockballVector a, struct LockballDirection direction);

// The cross product, rounded once.
struct LockballVector lockball_vector_cross(struct LockballVector a, struct LockballVector b);

// The length, with no overflow on the way.
LockballScalar lockball_vector_length(struct LockballVector a);

// Whether the length is above `limit`, exactly and without a root.
bool lockball_vector_longer_than(struct LockballVector a, LockballScalar limit);

// The point `fraction` of the way from `a` to `b`.
struct LockballVector lockball_vector_lerp(struct LockballVector a, struct LockballVector b, LockballUnit fraction);

// The direction of `a`, which is zero if `a` is.
struct LockballDirection lockball_vector_direction(struct LockballVector a);

// The vector of that length along a direction.
struct LockballVector lockball_direction_times(struct LockballDirection direction, LockballScalar length);

// The exact product.
LockballWideScalar lockball_wide_mul(LockballScalar a, LockballScalar b);

// The exact product, such as of an acceleration and a mass.
struct LockballWideVector lockball_vector_wide_scale(struct LockballVector a, LockballScalar factor);

// Makes a network. Messages in flight are kept in `storage`, which is overwritten even if the settings are refused.
LockballStatus lockball_network_init(void *memory,
                                     size_t size,
                                     const struct LockballNetworkSettings *settings,
                                     uint8_t *storage,
                                     size_t storage_size,
                                     struct LockballNetwork **network,
                                     struct LockballText *why);

// Moves time on to the next frame, and says whose it is and what that machine's clock reads.
LockballStatus lockball_network_next_frame(struct LockballNetwork *network, uint32_t *machine, uint64_t *now_us);

// Writes the next message that has reached the current machine into `buffer`. It is empty when there is none.
LockballStatus lockball_network_receive(struct LockballNetwork *network,
                                        uint8_t *buffer,
                                        size_t capacity,
                                        struct LockballEnvelope *envelope);

// Sends a message from the current machine.
LockballStatus lockball_network_send(struct LockballNetwork *network,
                                     const uint8_t *bytes,
                                     const struct LockballEnvelope *envelope);

// Checks a description and copies it, with its fields. A field that is refused is named in `why`.
// `memory` is overwritten even then.
LockballStatus lockball_simulation_init(void *memory,
                                        size_t size,
                                        const struct LockballDescription *description,
                                        struct LockballSimulation **simulation,
                                        struct LockballText *why);

// The hash of a state that has fields. It is the same on every machine, whatever its padding and byte order.
LockballStatus lockball_state_hash(const struct LockballSimulation *simulation,
                                   const void *state,
                                   size_t state_size,
                                   uint64_t *hash);

// Writes a state that has fields as bytes that are the same on every machine. Twice its size is always enough.
LockballStatus lockball_state_snapshot(const struct LockballSimulation *simulation,
                                       const void *state,
                                       size_t state_size,
                                       uint8_t *buffer,
                                       size_t capacity,
                                       size_t *length);

// Reads what `lockball_state_snapshot` wrote, if the game finds it valid. `state` is overwritten even if not.
LockballStatus lockball_state_restore(const struct LockballSimulation *simulation,
                                      void *state,
                                      size_t state_size,
                                      const uint8_t *bytes,
                                      size_t length);

// Sets the controls of one of the players at this machine, from 0. They hold until they are set again.
LockballStatus lockball_own_set_input(struct LockballSession *session,
                                      size_t player,
                                      const void *input,
                                      size_t input_size);

// As `lockball_session_rematch`.
LockballStatus lockball_own_rematch(struct LockballSession *session, const void *start, size_t start_size);

// Plants a desync in a peer or a client, to test its handling: changes the lowest bit of a `field`, such as
// `units[3].hp`, in the confirmed state of `tick`.
LockballStatus lockball_own_corrupt_at(struct LockballSession *session,
                                       uint32_t tick,
                                       const char *field,
                                       struct LockballText *why);

// The bytes of memory for a peer, a client or a server of this game. `capacity` is the one in its options, or null.
//
// `history` is how many past states it keeps, up to LOCKBALL_FULL_HISTORY. With none, a desync is still reported.
LockballStatus lockball_own_session_size(const struct LockballSimulation *simulation,
                                         const struct LockballCapacity *capacity,
                                         size_t history,
                                         size_t *size);

// Makes one of up to 8 peers of a game of your own. All need the same `start`, which is copied. `options` may be null.
//
// `memory` is overwritten even if the settings are refused. End the session with `lockball_session_destroy`.
LockballStatus lockball_own_peer_init(void *memory,
                                      size_t size,
                                      const struct LockballSimulation *simulation,
                                      const void *start,
                                      size_t start_size,
                                      const struct LockballPeerSettings *settings,
                                      const struct LockballSessionOptions *options,
                                      struct LockballSession **session,
                                      struct LockballText *why);

// As `lockball_own_peer_init`, for a client. It asks to join at once, and shows `start` until it has.
LockballStatus lockball_own_client_init(void *memory,
                                        size_t size,
                                        const struct LockballSimulation *simulation,
                                        const void *start,
                                        size_t start_size,
                                        const struct LockballClientSettings *settings,
                                        const struct LockballSessionOptions *options,
                                        struct LockballSession **session,
                                        struct LockballText *why);

// As `lockball_own_peer_init`, for a server. The game's bot plays every slot that no client has.
LockballStatus lockball_own_server_init(void *memory,
                                        size_t size,
                                        const struct LockballSimulation *simulation,
                                        const void *start,
                                        size_t start_size,
                                        const struct LockballServerSettings *settings,
                                        const struct LockballSessionOptions *options,
                                        struct LockballSession **session,
                                        struct LockballText *why);

// The bytes of memory for `lockball_sync_test`.
LockballStatus lockball_sync_test_size(const struct LockballSimulation *simulation, size_t *size);

// Looks for what would desync, on one machine. It plays `ticks` of random inputs and the bot's from `start`, and steps
// each twice: once live, and once after a rollback through bytes. A match that ends begins again. `why` names the
// first field that differs.
LockballStatus lockball_sync_test(void *scratch,
                                  size_t size,
                                  const struct LockballSimulation *simulation,
                                  const void *start,
                                  size_t start_size,
                                  uint64_t seed,
                                  uint32_t ticks,
                                  struct LockballText *why);

// Sets the controls of one of the players at this machine. They are numbered from 0, in the order of their cars.
LockballStatus lockball_session_set_local_input(struct LockballSession *session,
                                                size_t player,
                                                const struct LockballInput *input);

// The car of one of the players at this machine. It is empty if there is none.
LockballStatus lockball_session_local_slot(const struct LockballSession *session, size_t player, uint8_t *slot);

// The name of a car's latest player, which is blank if they gave none. It may hold markup.
LockballStatus lockball_session_name(const struct LockballSession *session, size_t slot, struct LockballText *name);

// The latest absence of a car's player in this match. It is empty if there has been none.
LockballStatus lockball_session_absence(const struct LockballSession *session,
                                        size_t slot,
                                        struct LockballAbsence *absence);

// Keeps a server's car for the client that has this `ticket` of 16 bytes. With null it is anyone's again.
LockballStatus lockball_server_reserve(struct LockballSession *session, size_t slot, const uint8_t *ticket);

// Drops the machine at `address`, and tells it so. Only a server or the peers' host may.
LockballStatus lockball_session_kick(struct LockballSession *session, uint32_t address);

// Sends up to LOCKBALL_MAX_CHAT bytes of your own to every other machine, to arrive once and in order.
LockballStatus lockball_session_chat(struct LockballSession *session, const uint8_t *bytes, size_t length);

// Copies the bytes of the chat notice that the last poll gave.
LockballStatus lockball_session_chat_message(const struct LockballSession *session,
                                             uint8_t *buffer,
                                             size_t capacity,
                                             size_t *length);

// The puck. In any mode but Snow Day it gives LOCKBALL_STATUS_ARGUMENT.
LockballStatus lockball_world_puck(const struct LockballWorld *world, struct LockballPuck *puck);

// Places the puck, in Snow Day only. The orientation is normalised.
LockballStatus lockball_world_set_puck(struct LockballWorld *world,
                                       const struct LockballGame *game,
                                       const struct LockballPuck *puck,
                                       struct LockballText *why);

// The first thing that a ray or a moving sphere meets. It passes through demolished cars, the backs of the arena's
// surfaces, and a body that holds its origin.
LockballStatus lockball_world_cast(const struct LockballWorld *world,
                                   const struct LockballGame *game,
                                   const struct LockballCast *cast,
                                   struct LockballCastHit *hit,
                                   struct LockballText *why);

// The distance from a point's x, y and z to the arena's nearest surface, in uu: negative outside.
LockballStatus lockball_game_clearance(const struct LockballGame *game,
                                       const double *point,
                                       double *clearance,
                                       struct LockballText *why);

// One wheel of a car: 0 to 3 are front left, front right, rear left and rear right. Its steering goes by `input`.
LockballStatus lockball_world_wheel(const struct LockballWorld *world,
                                    const struct LockballGame *game,
                                    size_t slot,
                                    size_t wheel,
                                    const struct LockballInput *input,
                                    struct LockballWheelReading *reading);

// Opens a replay of any game. One that is cut short or damaged opens too. End it with `lockball_replay_close`.
LockballStatus lockball_replay_open(const char *path, struct LockballReplay **replay, struct LockballText *why);

// Closes a replay, whose handle is then no longer good.
LockballStatus lockball_replay_close(struct LockballReplay *replay);

// What a replay holds.
LockballStatus lockball_replay_info(const struct LockballReplay *replay, struct LockballReplayInfo *info);

// The name of a slot's last player. It may hold markup.
LockballStatus lockball_replay_name(const struct LockballReplay *replay, size_t slot, struct LockballText *name);

// Makes the game of car soccer that a replay was recorded in. A replay holds its rules but only identifies its arena,
// so `arena` is as for `lockball_game_init`.
LockballStatus lockball_replay_game(void *memory,
                                    size_t size,
                                    const struct LockballReplay *replay,
                                    const uint8_t *arena,
                                    size_t arena_length,
                                    struct LockballGame **game,
                                    struct LockballText *why);

// Makes the exact world of a tick, which is simulated from the nearest snapshot.
LockballStatus lockball_replay_seek(void *memory,
                                    size_t size,
                                    struct LockballReplay *replay,
                                    const struct LockballGame *game,
                                    uint32_t tick,
                                    struct LockballWorld **world,
                                    struct LockballText *why);

// Simulates the whole replay again. It fails, with the report in `why`, unless every tick agrees and nothing is lost.
LockballStatus lockball_replay_verify(struct LockballReplay *replay,
                                      const struct LockballGame *game,
                                      struct LockballText *why);

// Writes one HTML file that plays a replay of car soccer in 3D, and replaces any that is there. It simulates nothing,
// so the replay may be of any release. `arena` is as for `lockball_game_init`.
LockballStatus lockball_replay_write_page(struct LockballReplay *replay,
                                          const uint8_t *arena,
                                          size_t arena_length,
                                          const char *path,
                                          struct LockballText *why);

// As `lockball_replay_seek`, for a game of your own. One that saves itself loads into `state`.
LockballStatus lockball_replay_seek_own(struct LockballReplay *replay,
                                        const struct LockballSimulation *simulation,
                                        uint32_t tick,
                                        void *state,
                                        size_t state_size,
                                        struct LockballText *why);

// As `lockball_replay_verify`, for a game of your own.
LockballStatus lockball_replay_verify_own(struct LockballReplay *replay,
                                          const struct LockballSimulation *simulation,
                                          struct LockballText *why);

// Records the match from now on, or a client's from when it joins, in a new file. One that exists is left alone.
//
// `machine` may be null, and is what `lockball replay diff` calls this side. The file is complete when the session has
// ended, or at the notice of a rematch, which is the time to record the next match.
LockballStatus lockball_session_record(struct LockballSession *session,
                                       const char *path,
                                       const char *machine,
                                       struct LockballText *why);

// Completes the recording now, if it still runs. A file that could not be written does not stop the match, so this is
// also the call that reports it.
LockballStatus lockball_session_stop_recording(struct LockballSession *session, struct LockballText *why);

// Gives the defaults of a body.
LockballStatus lockball_body_def_init(struct LockballBodyDef *definition);

// Adds a body of 1 to 64 shapes. `hulls` are those that the shapes name, if any. `id` may be null.
LockballStatus lockball_scene_add_body(void *scene,
                                       const struct LockballBodyDef *definition,
                                       const struct LockballShapeDef *shapes,
                                       size_t shape_count,
                                       const struct LockballHull *hulls,
                                       size_t hull_count,
                                       LockballBodyId *id,
                                       struct LockballText *why);

// Removes a body with its joints, and wakes what it touched. No event tells of the contacts that this ends.
LockballStatus lockball_scene_remove_body(void *scene, LockballBodyId id, struct LockballText *why);

// Reads a body.
LockballStatus lockball_scene_body(const void *scene,
                                   LockballBodyId id,
                                   struct LockballBody *body,
                                   struct LockballText *why);

// Lists all bodies, in the order in which they were added.
LockballStatus lockball_scene_bodies(const void *scene,
                                     struct LockballBody *bodies,
                                     size_t capacity,
                                     size_t *count,
                                     struct LockballText *why);

// Puts a body somewhere at once, in uu. To carry things along, give a kinematic body a velocity instead.
LockballStatus lockball_scene_set_pose(void *scene,
                                       LockballBodyId id,
                                       struct LockballVector position,
                                       struct LockballQuaternion orientation,
                                       struct LockballText *why);

// Sets the velocity of a body's centre of mass, up to 10,000 uu/s.
LockballStatus lockball_scene_set_velocity(void *scene,
                                           LockballBodyId id,
                                           struct LockballVector velocity,
                                           struct LockballText *why);

// Sets a body's spin about the world's axes, up to 250 rad/s.
LockballStatus lockball_scene_set_spin(void *scene,
                                       LockballBodyId id,
                                       struct LockballSpin spin,
                                       struct LockballText *why);

// Puts a body in the layers of these bits.
LockballStatus lockball_scene_set_layers(void *scene, LockballBodyId id, uint16_t layers, struct LockballText *why);

// Wakes a body, and has its contacts found anew.
LockballStatus lockball_scene_wake(void *scene, LockballBodyId id, struct LockballText *why);

// Strikes a dynamic body at a point of the world, in uu. The impulse is a mass times uu/s.
LockballStatus lockball_scene_apply_impulse(void *scene,
                                            LockballBodyId id,
                                            struct LockballWideVector impulse,
                                            struct LockballVector point,
                                            struct LockballText *why);

// Pushes a dynamic body's centre of mass throughout the next tick. The force is a mass times uu/s².
LockballStatus lockball_scene_apply_force(void *scene,
                                          LockballBodyId id,
                                          struct LockballWideVector force,
                                          struct LockballText *why);

// As `lockball_scene_apply_force`, at a point of the world in uu, so that it turns the body too.
LockballStatus lockball_scene_apply_force_at(void *scene,
                                             LockballBodyId id,
                                             struct LockballWideVector force,
                                             struct LockballVector point,
                                             struct LockballText *why);

// Turns a dynamic body about the world's axes throughout the next tick. The torque is a mass times uu²/s².
LockballStatus lockball_scene_apply_torque(void *scene,
                                           LockballBodyId id,
                                           struct LockballWideVector torque,
                                           struct LockballText *why);

// Makes the hull of 4 to 64 points in uu, in any order. With 64 it takes a few milliseconds.
LockballStatus lockball_hull_init(struct LockballHull *hull,
                                  const struct LockballVector *points,
                                  size_t point_count,
                                  struct LockballText *why);

// Makes a cylinder along z, as a prism of 3 to 32 sides whose edges are at the radius. Lengths are in uu.
LockballStatus lockball_hull_init_cylinder(struct LockballHull *hull,
                                           LockballScalar radius,
                                           LockballScalar half_height,
                                           uint32_t sides,
                                           struct LockballText *why);

// Adds a joint. `id` may be null.
LockballStatus lockball_scene_add_joint(void *scene,
                                        const struct LockballJointDef *definition,
                                        LockballJointId *id,
                                        struct LockballText *why);

// Removes a joint, and wakes its bodies.
LockballStatus lockball_scene_remove_joint(void *scene, LockballJointId id, struct LockballText *why);

// Drives a hinge towards a speed in rad/s, with no more than a torque, which is a mass times uu²/s².
LockballStatus lockball_scene_set_motor(void *scene,
                                        LockballJointId id,
                                        LockballGain speed,
                                        LockballWideScalar torque,
                                        struct LockballText *why);

// How far a hinge's body has turned about the axis since the joint was added, in rad from -pi to pi.
LockballStatus lockball_scene_angle(const void *scene,
                                    LockballJointId id,
                                    LockballGain *angle,
                                    struct LockballText *why);

// Gives the defaults of a piece of a level.
LockballStatus lockball_terrain_def_init(struct LockballTerrainDef *definition);

// Makes an empty level in `LOCKBALL_LEVEL_SIZE` bytes, and `LOCKBALL_TERRAIN_SIZE` more for each piece to come.
//
// `arenas` holds any number of files from `lockball arena bake`, end to end. It is not copied, so it can be in flash,
// and must stay as it is for as long as the level is used.
LockballStatus lockball_level_init(void *memory,
                                   size_t size,
                                   const uint8_t *arenas,
                                   size_t arenas_length,
                                   struct LockballLevel **level);

// Adds a piece to a level, if its memory has room. Add them all before a scene first steps in it.
LockballStatus lockball_level_add(struct LockballLevel *level,
                                  const struct LockballTerrainDef *definition,
                                  struct LockballText *why);

// What a probe meets first when it moves by `travel`, of up to 30,000 uu, or `LOCKBALL_STATUS_EMPTY` if nothing.
// `level` may be null, and `hulls` are as for `lockball_scene_add_body`.
LockballStatus lockball_scene_cast(const void *scene,
                                   const struct LockballLevel *level,
                                   const struct LockballProbe *probe,
                                   const struct LockballHull *hulls,
                                   size_t hull_count,
                                   struct LockballVector travel,
                                   struct LockballProbeHit *hit,
                                   struct LockballText *why);

// Lists all that a probe overlaps. A mesh has no inside: it is overlapped where a triangle is. `level` may be null,
// and `hulls` are as for `lockball_scene_add_body`.
LockballStatus lockball_scene_overlaps(const void *scene,
                                       const struct LockballLevel *level,
                                       const struct LockballProbe *probe,
                                       const struct LockballHull *hulls,
                                       size_t hull_count,
                                       struct LockballShapeId *found,
                                       size_t capacity,
                                       size_t *count,
                                       struct LockballText *why);

// Gives the default settings.
LockballStatus lockball_scene_settings_init(struct LockballSceneSettings *settings);

// Makes an empty scene in a `LockballScene16` or a `LockballScene128`, whose `sizeof` is `size`.
LockballStatus lockball_scene_init(void *scene,
                                   size_t size,
                                   const struct LockballSceneSettings *settings,
                                   struct LockballText *why);

// Sets gravity, in uu/s², and wakes every body.
LockballStatus lockball_scene_set_gravity(void *scene, struct LockballVector gravity, struct LockballText *why);

// A hash that is equal for equal scenes, on any machine and of either capacity.
LockballStatus lockball_scene_hash(const void *scene, uint64_t *hash, struct LockballText *why);

// Writes a scene as bytes that any machine can restore, for a game that saves its state itself.
LockballStatus lockball_scene_snapshot(const void *scene,
                                       uint8_t *buffer,
                                       size_t capacity,
                                       size_t *length,
                                       struct LockballText *why);

// Makes the scene of a snapshot, which is checked in full first. Bytes after its end are ignored. `size` is as for
// `lockball_scene_init`.
LockballStatus lockball_scene_restore(void *scene,
                                      size_t size,
                                      const uint8_t *snapshot,
                                      size_t length,
                                      struct LockballText *why);

// One of a body's shapes, for drawing. Of a hull it gives the position of its middle, and no index.
LockballStatus lockball_scene_shape(const void *scene,
                                    struct LockballShapeId id,
                                    struct LockballShapeDef *shape,
                                    struct LockballText *why);

// The faces of a body's hull as triangles round its middle, in uu. Each three corners a, b and c are one, whose
// (b - a) × (c - a) points outwards.
LockballStatus lockball_scene_hull_corners(const void *scene,
                                           struct LockballShapeId id,
                                           struct LockballVector *corners,
                                           size_t capacity,
                                           size_t *count,
                                           struct LockballText *why);

// Takes one tick. Give it the same level each time, or null for none.
//
// `events` has room for `LOCKBALL_SCENE16_EVENTS` or `LOCKBALL_SCENE128_EVENTS`, which come in the same order on every
// machine. To do without them, pass null, 0 and null.
LockballStatus lockball_scene_step(void *scene,
                                   const struct LockballLevel *level,
                                   struct LockballSceneEvent *events,
                                   size_t capacity,
                                   size_t *count,
                                   struct LockballText *why);

// Lists all that touched during the last step.
LockballStatus lockball_scene_touching(const void *scene,
                                       struct LockballTouching *touching,
                                       size_t capacity,
                                       size_t *count,
                                       struct LockballText *why);

// Makes the standard rules.
LockballStatus lockball_rules_init(void *memory, size_t size, struct LockballRules **rules);

// Changes one rule, such as "gravity" to "325".
LockballStatus lockball_rules_set(struct LockballRules *rules,
                                  const char *name,
                                  const char *value,
                                  struct LockballText *why);

// Changes several rules, each written as `NAME=VALUE` on a line of its own, in any order.
LockballStatus lockball_rules_set_all(struct LockballRules *rules, const char *changes, struct LockballText *why);

// Changes a rule that is a number, to the nearest 1/65,536. The same double gives the same bits on every machine.
LockballStatus lockball_rules_set_number(struct LockballRules *rules,
                                         const char *name,
                                         double value,
                                         struct LockballText *why);

// Turns a rule such as "stability" on or off.
LockballStatus lockball_rules_set_switch(struct LockballRules *rules,
                                         const char *name,
                                         bool is_on,
                                         struct LockballText *why);

// Makes a `LockballChoice`.
LockballStatus lockball_rules_choose(struct LockballRules *rules, uint32_t choice);

// A rule's value, as `lockball_rules_set` takes it.
LockballStatus lockball_rules_get(const struct LockballRules *rules, const char *name, struct LockballText *value);

// The number by which a seat names a preset.
LockballStatus lockball_rules_find_preset(const struct LockballRules *rules, const char *name, uint8_t *preset);

// Changes one number of a preset, such as the "octane"'s "front-axle-x".
LockballStatus lockball_rules_set_preset(struct LockballRules *rules,
                                         const char *preset,
                                         const char *name,
                                         const char *value,
                                         struct LockballText *why);

// Replaces all rules by those that `lockball_rules_encode` or the command `lockball rules --binary` wrote.
// This is the way to new presets, curves, pads and spawn spots.
LockballStatus lockball_rules_decode(struct LockballRules *rules,
                                     const uint8_t *bytes,
                                     size_t length,
                                     struct LockballText *why);

// Writes the rules as bytes that any machine can read.
LockballStatus lockball_rules_encode(const struct LockballRules *rules,
                                     uint8_t *buffer,
                                     size_t capacity,
                                     size_t *length);

// Takes in a message from the machine at `address`. A bad one is dropped and counted, which is no error.
LockballStatus lockball_session_handle_message(struct LockballSession *session,
                                               uint64_t now_us,
                                               uint32_t address,
                                               const uint8_t *bytes,
                                               size_t length);

// Simulates what is due, up to the next thing that the game may want to know. It is empty when nothing is due.
LockballStatus lockball_session_poll(struct LockballSession *session, uint64_t now_us, struct LockballNotice *notice);

// Writes the next message to send into `buffer`. It is empty when there is none.
LockballStatus lockball_session_poll_transmit(struct LockballSession *session,
                                              uint64_t now_us,
                                              uint8_t *buffer,
                                              size_t capacity,
                                              struct LockballEnvelope *envelope);

// Sets the local player's controls, which hold until they are set again.
LockballStatus lockball_session_set_input(struct LockballSession *session, const struct LockballInput *input);

// Changes a peer's input delay during the match.
LockballStatus lockball_peer_set_input_delay(struct LockballSession *session, uint32_t ticks, struct LockballText *why);

// Plants a desync in a peer or a client, to test its handling: moves the ball by 1 uu in the confirmed world of `tick`.
LockballStatus lockball_session_corrupt_at(struct LockballSession *session, uint32_t tick);

// Leaves the match, or on a server stops it. Keep running frames until it has ended, to tell the others.
LockballStatus lockball_session_leave(struct LockballSession *session);

// Ends the session at once. All its goodbyes are ready for `lockball_session_poll_transmit`.
LockballStatus lockball_session_leave_now(struct LockballSession *session);

// Frees what a session holds outside its memory, and completes its recording. It tells nobody, so leave first. Only a
// session of a game of your own, or one that records, needs it. The handle is then no longer good.
LockballStatus lockball_session_destroy(struct LockballSession *session, struct LockballText *why);

// After a notice that the match is over, plays again from `start`. A server calls it for its clients. Peers each call
// it, with the same world.
LockballStatus lockball_session_rematch(struct LockballSession *session, const struct LockballWorld *start);

// Why the session is over, in words. It is empty until then.
LockballStatus lockball_session_ending(const struct LockballSession *session, struct LockballText *text);

// The session's game and worlds.
LockballStatus lockball_session_view(const struct LockballSession *session, struct LockballSessionView *view);

// The session's figures so far.
LockballStatus lockball_session_stats(const struct LockballSession *session, struct LockballStats *stats);

// Reads a link as a player pasted it. Spaces and line ends around it are ignored.
LockballStatus lockball_link_parse(const char *text, struct LockballLink *link, struct LockballText *why);

// Puts in a link the name or IP address by which others reach the machine.
LockballStatus lockball_link_set_host(struct LockballLink *link, const char *host, struct LockballText *why);

// Writes LOCKBALL_SECRET_SIZE bytes from the system's random generator, for a ticket.
LockballStatus lockball_random_secret(uint8_t *secret);

// Listens at `address` for the other peers of a match, as `lockball_transport_listen` does. The host is one of the
// `players`.
LockballStatus lockball_lobby_open(const char *address,
                                   uint32_t players,
                                   uint32_t spectators,
                                   struct LockballLobby **lobby,
                                   struct LockballLink *link,
                                   struct LockballText *why);

// Keeps a player's index for whoever joins with this ticket of LOCKBALL_SECRET_SIZE bytes. Call it before the first poll.
LockballStatus lockball_lobby_reserve(struct LockballLobby *lobby,
                                      uint32_t index,
                                      const uint8_t *ticket,
                                      struct LockballText *why);

// Lets the match start once this many players are there, the host among them. The other peers can come at any time.
LockballStatus lockball_lobby_wait_for(struct LockballLobby *lobby, uint32_t players, struct LockballText *why);

// Says how many peers are still awaited. Guests are seated from the first call on.
LockballStatus lockball_lobby_poll(struct LockballLobby *lobby, uint32_t *awaited);

// As `lockball_transport_take_warning`, until the start. It also tells of a guest that was turned away, because it and
// an earlier one cannot reach each other.
LockballStatus lockball_lobby_take_warning(struct LockballLobby *lobby, struct LockballText *text);

// Starts the match once a poll has given 0, and gives the host's transport. The lobby must still be closed.
//
// Every peer gets `setup`, of up to LOCKBALL_MAX_SETUP bytes, such as the rules and the seed.
LockballStatus lockball_lobby_start(struct LockballLobby *lobby,
                                    const uint8_t *setup,
                                    size_t setup_length,
                                    struct LockballTransport **transport,
                                    struct LockballText *why);

// Frees the lobby. Before the start, its guests are told that the host has gone. `wait_ms` is as for a transport.
LockballStatus lockball_lobby_close(struct LockballLobby *lobby, uint32_t wait_ms);

// Asks for a seat at the link of a lobby, or of any peer in a match. The transport is ready once the match has started.
//
// A `ticket` of LOCKBALL_SECRET_SIZE bytes gets the seat that is reserved for it or that it has had, or else an open
// one. Null draws a new ticket. The other peers reach this one at `address`, and null picks a free port. A link
// through a relay needs none.
LockballStatus lockball_lobby_join(const struct LockballLink *link,
                                   bool is_spectator,
                                   const uint8_t *ticket,
                                   const char *address,
                                   struct LockballTransport **transport,
                                   struct LockballText *why);

// A peer's seat. It is empty until the transport is ready, and for a server or a client.
LockballStatus lockball_transport_seating(struct LockballTransport *transport, struct LockballSeating *seating);

// Writes the host's setup into `buffer`. LOCKBALL_MAX_SETUP bytes are enough. It is empty when the seating is.
LockballStatus lockball_transport_setup(struct LockballTransport *transport,
                                        uint8_t *buffer,
                                        size_t capacity,
                                        size_t *length);

// The latest link to the peer at `address`, which lets in latecomers and peers that have restarted for as long as that
// peer runs. It is empty if none has come.
LockballStatus lockball_transport_link_to(struct LockballTransport *transport,
                                          uint32_t address,
                                          struct LockballLink *link);

// Listens for a server's clients at `address`, such as "0.0.0.0:4433". Port 0 picks a free one. In a library that
// was built with the relay, the address can be a relay's URL, and the link then works from behind any router.
//
// The link has a new key. One to a port works for 24 days, and `lockball_transport_link` gives a newer one.
LockballStatus lockball_transport_listen(const char *address,
                                         struct LockballTransport **transport,
                                         struct LockballLink *link,
                                         struct LockballText *why);

// Starts to connect a client to its server. A connection that breaks later is made again.
LockballStatus lockball_transport_connect(const struct LockballLink *link,
                                          struct LockballTransport **transport,
                                          struct LockballText *why);

// Says whether it is ready to carry messages. It is empty while it connects or waits in a lobby. If that has failed,
// it gives LOCKBALL_STATUS_IO and the cause from then on.
LockballStatus lockball_transport_poll(struct LockballTransport *transport, struct LockballText *why);

// The time for this frame: microseconds since the transport was made, on a clock that never goes back.
LockballStatus lockball_transport_now(const struct LockballTransport *transport, uint64_t *now_us);

// Writes the next message that has arrived into `buffer`. Call it in each frame until it is empty.
LockballStatus lockball_transport_receive(struct LockballTransport *transport,
                                          uint8_t *buffer,
                                          size_t capacity,
                                          struct LockballEnvelope *envelope);

// Sends a message. If there is no connection to its address just now, it is lost, which is no error.
LockballStatus lockball_transport_send(struct LockballTransport *transport,
                                       const uint8_t *bytes,
                                       const struct LockballEnvelope *envelope);

// Takes the cause of the latest failure to connect again, or to connect to another peer. It is empty if there has been
// none since the last call. The transport keeps trying, and to a session that is only silence.
LockballStatus lockball_transport_take_dial_error(struct LockballTransport *transport, struct LockballText *text);

// Takes the oldest unread sentence on what keeps machines apart, such as a relay that does not answer or two peers that
// cannot reach each other. Show it to the player. It is empty if there is none.
LockballStatus lockball_transport_take_warning(struct LockballTransport *transport, struct LockballText *text);

// Whether the packets for `address` travel through the relay just now, and not directly. It is empty if there is no
// connection to that address.
LockballStatus lockball_transport_is_relayed(struct LockballTransport *transport, uint32_t address, bool *is_relayed);

// A server's present link, which changes every 12 days as it renews its certificate. The one before works for 12 days
// more. It is empty for a client or a peer.
LockballStatus lockball_transport_link(struct LockballTransport *transport, struct LockballLink *link);

// Frees the transport. Another thread sends its last messages and closes its connections, which can take a second.
//
// It waits up to `wait_ms` for that thread. Give 0 in a frame, and about 2,000 if the program is about to quit.
LockballStatus lockball_transport_close(struct LockballTransport *transport, uint32_t wait_ms);

// Makes one of up to 8 peers. All need the same game and starting world, which are copied.
//
// `history` is more memory for the session, LOCKBALL_WORLD_SIZE bytes for each past world, and is overwritten even if
// the settings are refused. With 256 worlds a desync always has its evidence; with none it is still reported.
LockballStatus lockball_peer_init(void *memory,
                                  size_t size,
                                  const struct LockballGame *game,
                                  const struct LockballWorld *start,
                                  const struct LockballPeerSettings *settings,
                                  void *history,
                                  size_t history_size,
                                  struct LockballSession **session,
                                  struct LockballText *why);

// As `lockball_peer_init`, with `options`, which may be null.
LockballStatus lockball_peer_init_with(void *memory,
                                       size_t size,
                                       const struct LockballGame *game,
                                       const struct LockballWorld *start,
                                       const struct LockballPeerSettings *settings,
                                       const struct LockballSessionOptions *options,
                                       void *history,
                                       size_t history_size,
                                       struct LockballSession **session,
                                       struct LockballText *why);

// Makes a client, which asks to join at once. The game's arena must be the server's; the rules come from the server.
LockballStatus lockball_client_init(void *memory,
                                    size_t size,
                                    const struct LockballGame *game,
                                    const struct LockballClientSettings *settings,
                                    struct LockballSession **session);

// As `lockball_client_init`, with `options`, which may be null.
LockballStatus lockball_client_init_with(void *memory,
                                         size_t size,
                                         const struct LockballGame *game,
                                         const struct LockballClientSettings *settings,
                                         const struct LockballSessionOptions *options,
                                         struct LockballSession **session,
                                         struct LockballText *why);

// Makes a server, whose bot drives every car that no client has. `history` is as for a peer.
LockballStatus lockball_server_init(void *memory,
                                    size_t size,
                                    const struct LockballGame *game,
                                    const struct LockballWorld *start,
                                    const struct LockballServerSettings *settings,
                                    void *history,
                                    size_t history_size,
                                    struct LockballSession **session,
                                    struct LockballText *why);

// As `lockball_server_init`, with `options`, which may be null.
LockballStatus lockball_server_init_with(void *memory,
                                         size_t size,
                                         const struct LockballGame *game,
                                         const struct LockballWorld *start,
                                         const struct LockballServerSettings *settings,
                                         const struct LockballSessionOptions *options,
                                         void *history,
                                         size_t history_size,
                                         struct LockballSession **session,
                                         struct LockballText *why);

// Makes statistics with nothing counted yet.
LockballStatus lockball_statistics_init(void *memory, size_t size, struct LockballStatistics **statistics);

// Takes the world after one more tick. It is never rolled back, so in a session give it only confirmed worlds.
LockballStatus lockball_statistics_record(struct LockballStatistics *statistics,
                                          const struct LockballGame *game,
                                          const struct LockballWorld *world);

// The counts of a car of the last world that was recorded.
LockballStatus lockball_statistics_car(const struct LockballStatistics *statistics,
                                       size_t slot,
                                       struct LockballCarStatistics *counts);

// What a `LockballStatus` means, as a string that lasts for good.
const char *lockball_status_message(uint32_t status);

// A stick's position from -1 to 1 as an axis of a `LockballInput`, rounded as the game does.
int8_t lockball_axis(float position);

// Makes a world at a match's first countdown. `seed` chooses the kickoff and respawn spots.
LockballStatus lockball_world_kickoff(void *memory,
                                      size_t size,
                                      const struct LockballGame *game,
                                      const struct LockballSeat *seats,
                                      size_t seat_count,
                                      uint64_t seed,
                                      struct LockballWorld **world);

// Makes a world with no clock, in which a goal resets nothing.
LockballStatus lockball_world_free_play(void *memory,
                                        size_t size,
                                        const struct LockballGame *game,
                                        const struct LockballSeat *seats,
                                        size_t seat_count,
                                        struct LockballWorld **world);

// Makes a copy of a world, which is all that saving or going back takes. `memory` may already hold a world.
LockballStatus lockball_world_copy(void *memory,
                                   size_t size,
                                   const struct LockballWorld *original,
                                   struct LockballWorld **world);

// Makes a world from a snapshot, which is checked in full first. `memory` may already hold a world.
LockballStatus lockball_world_restore(void *memory,
                                      size_t size,
                                      const struct LockballGame *game,
                                      const uint8_t *snapshot,
                                      size_t length,
                                      struct LockballWorld **world,
                                      struct LockballText *why);

// Writes a world as bytes that any machine can restore.
LockballStatus lockball_world_snapshot(const struct LockballWorld *world,
                                       uint8_t *buffer,
                                       size_t capacity,
                                       size_t *length);

// Takes one step. `inputs` are by slot, and cars past the last get none. `events` may be null.
LockballStatus lockball_world_step(struct LockballWorld *world,
                                   const struct LockballGame *game,
                                   const struct LockballInput *inputs,
                                   size_t input_count,
                                   struct LockballEvents *events);

// The hash of the whole state, which is the same on every machine.
LockballStatus lockball_world_hash(const struct LockballWorld *world, uint64_t *hash);

// The tick, clock, score and pads.
LockballStatus lockball_world_info(const struct LockballWorld *world, struct LockballWorldInfo *info);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LOCKBALL_H */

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
