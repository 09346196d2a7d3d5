import { ModelFile } from "../model-file.js";
import { FEATURES } from "../shot-features.js";
import shipped from "./shipped.json" with { type: "json" };

export const qlearnerModels = new ModelFile("qlearner", 1, FEATURES, shipped);
