// Goes before a game's script on the threads of a stored run, so that each writes its own shards.

import { writeShard } from "./packing.js";

globalThis.playoutWriteShard = writeShard;
