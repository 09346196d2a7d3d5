// A simulator in episode form. Each day a seller stocks papers before the demand is known.
//   playout run ./newsvendor.ts --agent fixed:stock=50..90/10 --agent yesterday

import { defineGame } from "playout";

export default defineGame({
  name: "The newsvendor",
  options: { days: 30, price: 4, cost: 1 },
  lowerIsBetter: ["unsold"],
  agents: {
    fixed: {
      parameters: { stock: { default: 50, min: 0, max: 100 } },
      order: (_: unknown, { stock }: { stock: number }) => stock,
    },
    yesterday: { order: ({ lastDemand }: { lastDemand: number }) => lastDemand },
  },
  async episode({ agent, parameters, options, random }) {
    let [profit, unsold, lastDemand] = [0, 0, 50];
    for (let day = 0; day < options.days; day++) {
      const stock = await agent.order({ day, lastDemand }, parameters);
      lastDemand = 100 * random();
      const sold = Math.min(stock, lastDemand);
      profit += options.price * sold - options.cost * stock;
      unsold += stock - sold;
    }
    return { profit: profit / options.days, unsold };
  },
});
