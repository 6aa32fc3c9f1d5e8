// Runs the wasm32 probe after wasm2c has turned it into C, lending it this process's standard streams.
#include <stdlib.h>
#include <unistd.h>

#include "probe.h"

enum { CHUNK_BYTES = 4096 };

struct w2c_host {
    w2c_probe probe;
};

// On a big-endian machine wasm2c stores the module's memory back to front.
static u8 *byte_at(struct w2c_host *host, u32 address) {
    const wasm_rt_memory_t *memory = w2c_probe_memory(&host->probe);
#if WABT_BIG_ENDIAN
    return &memory->data[memory->size - 1 - address];
#else
    return &memory->data[address];
#endif
}

u32 w2c_host_read(struct w2c_host *host, u32 address, u32 length) {
    u8 chunk[CHUNK_BYTES];
    const ssize_t count = read(STDIN_FILENO, chunk, length < CHUNK_BYTES ? length : CHUNK_BYTES);
    for (ssize_t index = 0; index < count; index++) {
        *byte_at(host, address + (u32)index) = chunk[index];
    }
    return count < 0 ? 0 : (u32)count;
}

u32 w2c_host_write(struct w2c_host *host, u32 address, u32 length) {
    u8 chunk[CHUNK_BYTES];
    u32 count = 0;
    for (; count < length && count < CHUNK_BYTES; count++) {
        chunk[count] = *byte_at(host, address + count);
    }
    const ssize_t written = write(STDOUT_FILENO, chunk, count);
    return written < 0 ? 0 : (u32)written;
}

void w2c_host_exit(struct w2c_host *host, u32 status) {
    (void)host;
    exit((int)status);
}

int main(void) {
    static struct w2c_host host;
    wasm_rt_init();
    wasm2c_probe_instantiate(&host.probe, &host);
    w2c_probe_entry(&host.probe);
    return EXIT_FAILURE;
}
