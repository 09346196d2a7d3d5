import { readFileSync } from "node:fs";

export function isRunning(pid) {
  try {
    // A container may have nothing that collects ended processes.
    if (process.platform === "linux")
      return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}
