// @ts-check
// Moving the night to the server, and taking up one that is there. Both need the director's key.

import { make, one, onClick, sentence, toast } from "./dom.js";
import { gameOfNight } from "./game.js";
import { fill } from "./night-face.js";
import { inTurn, onView, refresh } from "./night-screen.js";
import { read, room } from "./night-store.js";
import { hasKey, listNights, putOnTv, share, wholeNight } from "./shared-night.js";
import { games, store } from "./state.js";

/** @typedef {import("./game.js").Night} Night */

const NIGHTS_SHOWN = 5;

function draw() {
  const { shared } = games.current();
  one("#sharing").hidden = !hasKey();
  one("#share-night").hidden = Boolean(shared);
  const tv = new URL("/tv", room.link.startsWith("http") ? room.link : location.href).href;
  one("#addresses").textContent = shared ? `On the TV, open ${tv}. The players scan the code on it.` : "Sharing puts the night on a TV and on the players' phones.";
}

async function listShared() {
  const listed = hasKey() ? await listNights() : null;
  if (!listed || "message" in listed) return;
  const rows = listed.nights.slice(0, NIGHTS_SHOWN).map(({ id, title, date, is_on_tv }) => {
    const name = make("span", {}, [title || "Night", date, is_on_tv && "on the TV"].filter(Boolean).join(" · "));
    const opening = id === games.current().shared ? "" : make("button", { type: "button", "data-run": id }, "Run it here");
    return make("li", {}, name, is_on_tv ? "" : make("button", { type: "button", "data-on-tv": id }, "Put on the TV"), opening);
  });
  fill(one("#shared-nights"), rows);
}

onClick("#share-night", () =>
  inTurn(async () => {
    const key = games.key();
    const news = await share(read());
    if ("message" in news) return toast(`Not shared. ${sentence(news.message)}`);
    games.claim();
    store.update(key, (game) => ({ ...game, shared: news.id, changed: Date.now() }));
    toast("The night is shared.");
    await Promise.all([refresh(), listShared()]);
  }),
);

onClick("[data-run]", async (/** @type {HTMLElement} */ { dataset: { run: id = "" } }) => {
  const night = await wholeNight(id);
  if ("message" in night) return toast(`Not opened. ${sentence(night.message)}`);
  games.open(games.list().find(({ shared }) => shared === id) ?? games.add({ ...gameOfNight(/** @type {Night} */ (night)), shared: id }));
});

onClick("[data-on-tv]", async (/** @type {HTMLElement} */ { dataset: { onTv = "" } }) => {
  const reply = await putOnTv(onTv);
  if ("message" in reply) toast(`Not done. ${sentence(reply.message)}`);
  await listShared();
});

onView(draw);
document.addEventListener("room", draw);
// Another director may have changed the night on the TV, so the list is read again as it comes into view.
new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && listShared()).observe(one("#sharing"));
store.subscribe(({ cause }) => cause === "opened" && listShared());
listShared();
