// examples/agents/2048-evaluate.ts for 4×4, in C.
//   clang --target=wasm32 -O3 -nostdlib -Wl,--no-entry -o bot.wasm 2048-evaluate.c
//   playout run 2048 --agent ./bot.wasm --agent expectimax:heuristic=./bot.wasm,depth=2

typedef unsigned long long u64;

// `first` has cells 0 to 7 and `second` 8 to 15, a byte each, from the lowest.
__attribute__((export_name("evaluate"))) double evaluate(u64 first, u64 second) {
  int value = 0;
#pragma unroll
  for (int i = 0; i < 16; i++) {
    int cell = (i < 8 ? first : second) >> 8 * (i % 8) & 255;
    value += 16 * (cell == 0) + cell * cell * (6 - i / 4 - i % 4);
  }
  return value;
}
