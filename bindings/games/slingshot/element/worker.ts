import { serveTasks } from "../../../executors/tasks.js";
import { tasks } from "./tasks.js";

serveTasks(tasks);
