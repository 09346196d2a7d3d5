// Connect Four in C, on bitboards: a column is seven bits, from the bottom.
//   clang --target=wasm32 -O3 -nostdlib -Wl,--no-entry -o connect4.wasm connect4.c
//   playout run ./connect4.wasm --agent mcts --agent minimax

#include <stdint.h>

#define EXPORT(name) __attribute__((export_name(#name))) name

// `own` has the discs of the seat to move, and `all` those of both seats.
typedef struct { uint64_t own, all; int32_t seat, won; } State;

static uint64_t cell(int x, int y) { return 1ull << (7 * x + y); }

// The first discs of all lines of four whose cells are `step` bits apart.
static uint64_t fours(uint64_t discs, int step) {
  uint64_t pairs = discs & discs >> step;
  return pairs & pairs >> 2 * step;
}

int EXPORT(seats)(void) { return 2; }
int EXPORT(stateBytes)(void) { return sizeof(State); }
double EXPORT(minScore)(void) { return 0; }
double EXPORT(maxScore)(void) { return 1; }

// The state is all zeros already.
void EXPORT(start)(State *state) {}

int EXPORT(turn)(const State *state) { return state->seat; }

int EXPORT(moves)(const State *state, int32_t *out) {
  if (state->won) return 0;
  uint64_t all = state->all;
  int count = 0;
  for (int x = 0; x < 7; x++) {
    out[count] = x;
    count += !(all & cell(x, 5));
  }
  return count;
}

void EXPORT(play)(State *state, int x) {
  uint64_t other = state->own ^ state->all;
  state->all |= state->all + cell(x, 0);
  uint64_t discs = state->all ^ other;
  state->won = (fours(discs, 1) | fours(discs, 6) | fours(discs, 7) | fours(discs, 8)) != 0;
  state->own = other;
  state->seat ^= 1;
}

double EXPORT(score)(const State *state, int seat) { return state->won ? seat != state->seat : 0.5; }

const char *EXPORT(show)(const State *state) {
  static char text[6 * 14];
  uint64_t first = state->seat ? state->own ^ state->all : state->own;
  char *at = text;
  for (int y = 5; y >= 0; y--) {
    for (int x = 0; x < 7; x++) {
      *at++ = first & cell(x, y) ? 'X' : state->all & cell(x, y) ? 'O' : '.';
      *at++ = x < 6 ? ' ' : y > 0 ? '\n' : 0;
    }
  }
  return text;
}
