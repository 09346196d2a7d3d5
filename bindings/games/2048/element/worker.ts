import { serveJob } from "../../../web/base/job.js";
import { bestMove } from "./search.js";

serveJob(bestMove);
