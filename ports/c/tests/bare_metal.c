// All that the library needs from a machine with no operating system and no C library.

#include "lockball.h"

void abort(void) {
    for (;;) {
    }
}

void reset(void) {
    LockballText report;
    lockball_conformance_run(&report, NULL);
    abort();
}
