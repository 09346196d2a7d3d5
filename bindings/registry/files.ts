// The kinds of file that games read in a way of their own, in Node.

import { scenarioFormat } from "../games/grid/commands/files.js";
import type { FileFormat } from "../node/files.js";

export const FILE_FORMATS: FileFormat[] = [scenarioFormat];
