import { serveJob } from "../../base/job.js";
import { think } from "./think.js";

serveJob(think);
