// @ts-check
// The TV of a shared night.

import { one } from "./dom.js";
import { codeFor } from "./shared-night.js";
import { drawTv } from "./tv-drawing.js";
import { watchNight } from "./viewing.js";

watchNight(null, one("#tv"), ({ id, view }, now) => drawTv(one("#tv"), view, now, codeFor(id)));
