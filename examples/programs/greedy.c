// The built-in `greedy` of 2048 on 4×4, as a program. It gives the same rows.
//   cc -O2 greedy.c -o greedy && playout run 2048 --agent exec:./greedy --agent greedy
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What a line is worth after it slides: 1 for an empty cell, and minus log2 of each tile.
static int worth(const long *cell, int step, int *moved) {
  long out[4] = {0};
  int count = 0, can_merge = 0, sum = 0;
  for (int i = 0; i < 4; i++) {
    long tile = cell[i * step];
    if (!tile) continue;
    if (can_merge && out[count - 1] == tile) out[count - 1] *= 2, can_merge = 0;
    else out[count++] = tile, can_merge = 1;
  }
  for (int i = 0; i < 4; i++) {
    *moved |= out[i] != cell[i * step];
    sum += out[i] ? -__builtin_ctzl(out[i]) : 1;
  }
  return sum;
}

int main(void) {
  // Each move's first line: the cell that tiles slide to, the step along it, and to the next line.
  const struct { const char *name; int first, step, next; } moves[] = {
      {"up", 0, 4, 1}, {"down", 12, -4, 1}, {"right", 3, -1, 4}, {"left", 0, 1, 4}};
  char line[4096];
  while (fgets(line, sizeof line, stdin)) {
    long board[16];
    char *at = strstr(line, "\"board\"");
    for (int i = 0; i < 16; i++) board[i] = strtol(strpbrk(at, "0123456789"), &at, 10);
    int best = -1, most = 0;
    for (int m = 0; m < 4; m++) {
      int moved = 0, sum = 0;
      for (int i = 0; i < 4; i++) sum += worth(board + moves[m].first + i * moves[m].next, moves[m].step, &moved);
      if (moved && (best < 0 || sum > most)) best = m, most = sum;
    }
    printf("\"%s\"\n", moves[best].name);
    fflush(stdout);
  }
}
