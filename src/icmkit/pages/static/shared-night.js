// @ts-check
// The client of a night that lives on the server, for the director's screen, the TV and the players' phones.
//
// Loading this takes the director's key out of the address, so load it before any script that reads the fragment.
// No function here throws for a refusal or a lost network. A refusal is returned, and has a `message`.
//
//   const shared = await share(night);
//   if ("message" in shared) return say(shared.message);
//   const following = follow(shared.id, { asDirector: true, onNight: ({ view }) => draw(view), onNetwork, onRefusal });
//   const taken = await following.send({ kind: "bust", player });   // onNight has drawn it by now
//   if ("message" in taken) say(taken.message);

/**
 * A night as the server last told it. For a TV with no night on, `id`, `link` and `view` are null.
 * @typedef {object} News
 * @property {string} id The server's id for the night, which is not the id in its file.
 * @property {string} version It changes with every event.
 * @property {string} link The address of the players' screen.
 * @property {any} view The director's view with the key, or else the public one.
 */
/**
 * `code` is "key" for a missing or wrong key, "missing" for an unknown night, "network" if the server did not answer,
 * "unavailable" where nights cannot be shared, "disk" if it could not be stored, or else the code of the bad input.
 * @typedef {{ message: string, code: string, field?: string | null }} Refusal
 */
/** @typedef {{ id: string, title: string, date: string, is_over: boolean, shared: number, is_on_tv: boolean }} Listed */

const KEY_NAME = "icmkit.director-key";
// The server answers a waiting request within 10 s, so a longer silence means that the network has gone.
const PATIENCE_MS = 15_000;
const STEP_PATIENCE_MS = 5000;
const RETRY_MS = 1000;
const POLL_MS = 3000;
const SAMPLES_KEPT = 8;

let key = "";
/** @type {{ offset: number, error: number }[]} */
let samples = [];

function takeKey() {
  const found = /^#key=([\w-]+)$/.exec(location.hash);
  if (!found) return;
  key = found[1];
  history.replaceState(history.state, "", location.pathname + location.search);
  try {
    localStorage.setItem(KEY_NAME, key);
  } catch {
    // Storage is off, so the key lasts for this page only.
  }
}

function currentKey() {
  try {
    return localStorage.getItem(KEY_NAME) ?? key;
  } catch {
    return key;
  }
}

/** Whether this browser has opened a director's link. Only the server can say whether its key is right. */
export const hasKey = () => currentKey() !== "";

/** Makes this browser an ordinary viewer again, as on a borrowed phone. */
export function forgetKey() {
  key = "";
  try {
    localStorage.removeItem(KEY_NAME);
  } catch {
    // Storage is off, so it held no key.
  }
}

/** The server's time in milliseconds. Use it in place of Date.now() for a shared night's clock. */
export function serverNow() {
  const [best] = [...samples].sort((first, second) => first.error - second.error);
  return Date.now() + (best?.offset ?? 0);
}

/**
 * Learns how far this device's clock is from the server's. The quickest round trip gives the best estimate. An earlier
 * estimate that this one rules out is dropped, since one of the two clocks must have been set in between.
 * @param {{ now: number, held: number }} reply
 * @param {number} asked When the request left, by this device's clock.
 */
function compareClocks({ now, held }, asked) {
  const error = Math.abs(Date.now() - asked - held) / 2;
  const offset = now + error - Date.now();
  const agreeing = samples.filter((old) => Math.abs(old.offset - offset) <= old.error + error + 5);
  samples = [...agreeing, { offset, error }].slice(-SAMPLES_KEPT);
}

/**
 * @param {string} path
 * @param {{ body?: unknown, withKey?: boolean, patience?: number, stopper?: AbortController }} [options]
 * @returns {Promise<any>} The reply's JSON, or a Refusal.
 */
async function ask(path, { body, withKey = true, patience = PATIENCE_MS, stopper = new AbortController() } = {}) {
  const timer = setTimeout(() => stopper.abort(), patience);
  const asked = Date.now();
  try {
    const response = await fetch(`/room/${path}`, {
      method: body === undefined ? "GET" : "POST",
      body: JSON.stringify(body),
      headers: withKey ? { "X-Director-Key": currentKey() } : {},
      cache: "no-store",
      signal: stopper.signal,
    });
    const isJson = response.headers.get("Content-Type") === "application/json";
    const reply = isJson ? await response.json() : {};
    if (response.ok && isJson) {
      if ("held" in reply) compareClocks(reply, asked);
      return reply;
    }
    const isAbsent = response.status < 500;
    const message = isAbsent ? "nights cannot be shared from here." : "the server could not do that.";
    return { message, code: isAbsent ? "unavailable" : "fault", ...reply };
  } catch {
    return { message: "there is no network, or the server has stopped.", code: "network" };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} id */
const pathOf = (id) => `nights/${encodeURIComponent(id)}`;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** An id for a step. A page on plain HTTP has no crypto.randomUUID. */
const newStepId = () => [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * The director's nights, the newest first. It also shows whether the key is right.
 * @returns {Promise<{ nights: Listed[] } | Refusal>}
 */
export const listNights = () => ask("nights");

/**
 * Moves a browser's night to the server, and puts it on the TV. After a refusal it is safe to call again, since the
 * server keeps the same night only once. After success, follow the returned id and stop changing the browser's copy.
 * @param {object} night The saved night, in any format version.
 * @returns {Promise<News | Refusal>}
 */
export async function share(night) {
  const listed = await listNights();
  if ("message" in listed) return listed;
  return ask("nights", { body: { night, clock_offset: Math.round(serverNow() - Date.now()) } });
}

/**
 * The whole saved night, as `icmkit night` reads it.
 * @param {string} id
 * @returns {Promise<{ format: string, events: object[] } | Refusal>}
 */
export const wholeNight = (id) => ask(`${pathOf(id)}/file`);

/**
 * Chooses the night that /tv shows, or none.
 * @param {string | null} id
 * @returns {Promise<{ night: string | null } | Refusal>}
 */
export const putOnTv = (id) => ask("tv", { body: { night: id } });

/**
 * The address of a picture of the QR code that opens the players' screen.
 * @param {string} id
 */
export const codeFor = (id) => `/room/${pathOf(id)}/code.svg`;

/**
 * Follows a night until `stop` is called, through any loss of the network or restart of the server.
 * @param {string | null} id Null follows whichever night the TV has on.
 * @param {object} screen
 * @param {boolean} [screen.asDirector] Sends the key, and gets the director's view.
 * @param {(news: News) => void} screen.onNight Called at first and after each change, and never with an older night.
 * @param {(isOnline: boolean) => void} screen.onNetwork Called when the network goes, and when it is back.
 * @param {(refusal: Refusal) => void} screen.onRefusal Called for a wrong key or an unknown night. Following goes on,
 *   and `onNight` is called if the server relents.
 */
export function follow(id, { asDirector = false, onNight, onNetwork, onRefusal }) {
  const path = id === null ? "tv" : pathOf(id) + (asDirector ? "/director" : "");
  /** @type {string | null} */
  let version = null;
  let isOnline = true;
  let isStopped = false;
  let stopper = new AbortController();
  let isInterrupted = false;
  /** @type {Promise<unknown>} */
  let sending = Promise.resolve();

  /** @param {any} reply */
  function noteNetwork(reply) {
    if (isOnline === (reply.code !== "network")) return;
    isOnline = !isOnline;
    onNetwork(isOnline);
  }

  /** @param {News} news */
  function show(news) {
    if (isStopped || news.version === version) return;
    version = news.version;
    try {
      onNight(news);
    } catch (error) {
      reportError(error); // A fault in drawing one change must not end the following.
    }
  }

  /** Drops the request that is waiting, and asks afresh. */
  function interrupt() {
    isInterrupted = true;
    stopper.abort();
  }

  async function keepAsking() {
    let isFresh = true;
    while (!isStopped) {
      // A browser allows six connections to a server, so a hidden tab must not hold one. After any gap, the first
      // request does not wait either, so that the screen learns at once whether the network is there.
      const mayWait = !isFresh && !document.hidden;
      const query = version === null ? "" : `?after=${encodeURIComponent(version)}${mayWait ? "&wait" : ""}`;
      stopper = new AbortController();
      isInterrupted = false;
      const reply = await ask(path + query, { withKey: asDirector, stopper });
      if (isInterrupted) {
        isFresh = true;
        continue;
      }
      noteNetwork(reply);
      isFresh = "message" in reply;
      const wasTurnedAway = mayWait && reply.version === version && reply.held < RETRY_MS;
      if (!isFresh) show(reply);
      else if (isOnline) {
        version = null;
        onRefusal(reply);
      }
      if (!isOnline) await pause(RETRY_MS);
      else if (isFresh || wasTurnedAway || document.hidden) await pause(POLL_MS);
    }
  }

  /** @param {object} step */
  async function deliver(step) {
    for (;;) {
      const before = version;
      const reply = await ask(`${pathOf(id ?? "")}/steps`, { body: step, patience: STEP_PATIENCE_MS });
      if (isStopped) return reply;
      noteNetwork(reply);
      if (isOnline) {
        // If other news came meanwhile, it may be newer than this reply. The next request settles that.
        if (!("message" in reply) && (version === before || eventsIn(reply.version) > eventsIn(version))) show(reply);
        interrupt();
        return reply;
      }
      await pause(RETRY_MS);
    }
  }

  const listening = new AbortController();
  for (const type of ["online", "offline"]) addEventListener(type, interrupt, { signal: listening.signal });
  document.addEventListener("visibilitychange", interrupt, { signal: listening.signal });
  keepAsking();

  return {
    /**
     * Takes a step, which needs the key. Steps go in the order given. Without a network it keeps trying under the same
     * id, so the step counts once, and the promise waits. Steps that wait are lost if the page is closed, so show
     * them as not yet saved. Once the promise gives news, the step is on the server's disk and `onNight` has shown it.
     * @param {object} step It is given an `id` if it has none.
     * @returns {Promise<News | Refusal>}
     */
    send(step) {
      const named = { id: newStepId(), ...step };
      const delivered = sending.then(() => deliver(named));
      sending = delivered.catch(() => null);
      return delivered;
    },
    /** Ends the following. Each step that still waits is tried once more. */
    stop() {
      isStopped = true;
      listening.abort();
      interrupt();
    },
  };
}

/** @param {string | null} version A night's id, a dot, and its number of events. */
const eventsIn = (version) => Number(version?.split(".")[1] ?? -1);

takeKey();
addEventListener("hashchange", takeKey);
