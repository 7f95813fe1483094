import { byId, embedded } from "../site/page.js";
import { showResult } from "./play/ending.js";
import { startPlaying } from "./play/playing.js";
import { Screen } from "./play/screen.js";
import { startWatching } from "./play/watching.js";
import { GAMES } from "./registry.js";

const { attempt, mode, now } = embedded("start");
// The page was written when its first byte left, which may be a while before this runs.
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const skew = Date.parse(now) - (Date.now() - performance.now() + (visit?.responseStart ?? 0));
const screen = new Screen(GAMES[attempt.game](attempt.options), skew);

byId("show-result").addEventListener("click", () => showResult(attempt.id));
if (mode === "play") startPlaying(screen, attempt);
else if (mode === "replay") import("./replay/stored.js").then(({ replayStored }) => replayStored(screen, attempt));
else startWatching(screen, attempt);
