// The one script for all users' games, which arrive as inputs.

import { playable } from "../arena/play.js";
import { serve } from "./thread.js";

serve(playable);
