// Random games of the example's rules in a plain loop. It prints the games a second.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "../../examples/games/connect4.c"

int main(int argc, char **argv) {
  int games = atoi(argv[1]), legal[8];
  uint64_t seed = 88172645463325252ull;
  double total = 0, began = clock();
  for (int game = 0; game < games; game++) {
    State state = {0};
    for (int count; (count = moves(&state, legal));) {
      seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
      play(&state, legal[(seed >> 32) * count >> 32]);
    }
    total += score(&state, 0);
  }
  printf("{\"gamesPerSecond\": %.0f, \"meanScore\": %.4f}\n", games / ((clock() - began) / CLOCKS_PER_SEC), total / games);
}
