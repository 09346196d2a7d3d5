import { fingerprintColumn, USED_CHANCE } from "../core/sides.js";
import type { ColumnValues } from "../stats/findings.js";

/** Notices when an agent's games against the same opponents are few, or all the same. */
export class Repeats {
  allGames = 0;
  /** Of the first episodes, whose games have fingerprints. */
  games = 0;
  readonly different = new Set<number>();
  #episodes = 0;
  #first?: string;
  #firstScore?: number;
  #varies = false;

  /** `enough` equal episodes show that they are all equal, if none drew a random number. */
  constructor(private readonly enough: number) {}

  get isExact(): boolean {
    return !this.#varies && this.#episodes >= this.enough;
  }

  add(columns: ColumnValues): void {
    const { score, [USED_CHANCE]: usedChance } = columns as Record<string, Float64Array>;
    const byGame: Uint32Array[] = [];
    while (fingerprintColumn(byGame.length) in columns)
      byGame.push(columns[fingerprintColumn(byGame.length)] as Uint32Array);
    this.#episodes += score.length;
    this.allGames += score.length * byGame.length;
    this.#firstScore ??= score[0];
    this.#varies ||=
      !usedChance || score.some((value, row) => usedChance[row] || value !== this.#firstScore);
    for (let row = 0; byGame[0]?.[row]; row++) {
      const hashes = byGame.map((column) => column[row]);
      for (const hash of hashes) this.different.add(hash);
      this.games += hashes.length;
      this.#varies ||= hashes.join() !== (this.#first ??= hashes.join());
    }
  }
}
