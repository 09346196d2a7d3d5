import { serveJob } from "../../../web/base/job.js";
import { think } from "./think.js";

serveJob(think);
