import { arch, availableParallelism, cpus, type } from "node:os";

export function thisMachine(): string {
  const processor = cpus().at(0)?.model.trim() ?? arch();
  return `${processor}, ${availableParallelism()} cores, ${type()}, Node ${process.version}`;
}
