import { serveTasks } from "../../executors/tasks.js";
import { newTasks } from "./tasks.js";

serveTasks(newTasks());
