import { ModelFile } from "../model-file.js";
import { FEATURES } from "./features.js";
import shipped from "./shipped.json" with { type: "json" };

export const predictorModels = new ModelFile("predictor", 1, FEATURES, shipped);
