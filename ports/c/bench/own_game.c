// Usage: own_game TICKS. Plays the example's match for that long, and prints what a tick cost each peer.

#include <time.h>

#define main example
#include "../example/own_game.c"
#undef main

int main(int argc, char **argv) {
    uint32_t length = argc == 2 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1;
    const LockballSimulation *game = skirmish(&length);
    Player players[PLAYERS] = {join(game, 0), join(game, 1)};
    const clock_t began = clock();
    play_on_a_bad_link(players);
    printf("%.0f ns\n", (double)(clock() - began) / CLOCKS_PER_SEC * 1e9 / PLAYERS / length);
    return EXIT_SUCCESS;
}
