import { serveJob } from "../../base/job.js";
import { bestMove } from "./search.js";

serveJob(bestMove);
