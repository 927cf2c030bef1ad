// The static site's stand-in for the server: a worker that runs Python, and the requests that wait for it.

const described = document.querySelector("#engine")?.dataset.build;
export const build = described && JSON.parse(described);
// Says "change" when `loading()` may have, and "answered" after each request.
export const events = new EventTarget();

const LEAST_PATIENCE_MS = 1000;
const waiting = new Set();
let engine, running;
// A busy worker hears no message, but it can see that this address has been revoked.
let permit;

// The hold'em tables, workbooks and random numbers load apart, since a deal needs none of them.
const needsRest = (path, body) => !["deal", "sheet", "payouts", "read", "night", "late_entry", "entry"].includes(path) || /"(base64|look_ahead)"/.test(body);

// The share that is downloaded, while someone waits for the engine.
export function loading() {
  const isAwaited = [...waiting].some((job) => !job.quietly && !engine?.ready[job.stage]);
  return isAwaited ? (engine?.share ?? 0) : null;
}

export function load(stage = "first") {
  if (!engine) {
    const worker = new Worker(new URL("engine-worker.js", import.meta.url), { type: "module" });
    engine = { worker, asked: {}, ready: {}, began: performance.now() };
    worker.onmessage = ({ data }) => engine?.worker === worker && hear(data);
    worker.onerror = () => engine?.worker === worker && hear({ broken: true });
  }
  for (const one of ["first", stage]) {
    if (!engine.asked[one]) engine.worker.postMessage({ load: one, parts: build.parts, root: new URL("..", import.meta.url).href });
    engine.asked[one] = true;
  }
}

export function run(path, body, { signal, onProgress, quietly } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const job = { path, body, stage: needsRest(path, body) ? "rest" : "first", onProgress, quietly, resolve, reject };
    signal?.addEventListener("abort", () => abort(job));
    waiting.add(job);
    advance();
  });
}

function advance() {
  for (const job of waiting) {
    load(job.stage);
    if (running || !engine.ready[job.stage]) continue;
    waiting.delete(job);
    running = job;
    permit ??= URL.createObjectURL(new Blob());
    engine.worker.postMessage({ path: job.path, body: job.body, permit });
  }
  events.dispatchEvent(new Event("change"));
}

function hear({ share, ready, failed, broken, progress, reply }) {
  if (share) engine.share = share;
  if (progress) running.onProgress?.(...progress);
  if (ready) {
    engine.ready[ready] = true;
    engine.startMs ??= performance.now() - engine.began;
  }
  if (reply) {
    release().resolve(reply);
    events.dispatchEvent(new Event("answered"));
  }
  if (failed === "rest") {
    engine.asked.rest = false;
    refuse((job) => job.stage === "rest");
  } else if (failed || broken) {
    stop();
    refuse(() => true);
  }
  advance();
}

function abort(job) {
  job.reject(new DOMException("Aborted", "AbortError"));
  if (waiting.delete(job)) return advance();
  if (job !== running) return;
  URL.revokeObjectURL(permit);
  permit = null;
  // Work that reports no progress never looks. It gets as long as a new start would take.
  job.timer = setTimeout(() => {
    stop();
    load();
    advance();
  }, Math.max(engine.startMs, LEAST_PATIENCE_MS));
}

function release() {
  const job = running;
  running = null;
  clearTimeout(job.timer);
  return job;
}

function stop() {
  engine.worker.terminate();
  engine = null;
  if (running) release().reject(new Error("The engine stopped."));
}

function refuse(isAffected) {
  for (const job of [...waiting].filter(isAffected)) {
    waiting.delete(job);
    job.reject(new Error("The engine did not load."));
  }
}
