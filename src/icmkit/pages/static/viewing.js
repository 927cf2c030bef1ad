// @ts-check
// Keeps a viewer's screen drawn: on each change, as the time runs, and while the network is away.

import { one, sentence } from "./dom.js";
import { follow, serverNow } from "./shared-night.js";

const TICK_MS = 250;

/**
 * @param {string | null} id Null follows the night that the director has on.
 * @param {HTMLElement} box It is hidden while there is no night.
 * @param {(news: import("./shared-night.js").News, now: number) => void} draw
 */
export function watchNight(id, box, draw) {
  /** @type {import("./shared-night.js").News | null} */
  let latest = null;

  function tick() {
    if (latest) draw(latest, serverNow());
  }

  /**
   * @param {import("./shared-night.js").News | null} news
   * @param {string} instead What to say if there is no night.
   */
  function show(news, instead) {
    latest = news;
    box.hidden = !news;
    one("#waiting").hidden = Boolean(news);
    one("#waiting").textContent = instead;
    tick();
  }

  follow(id, {
    onNight: (news) => show(news.view ? news : null, "No night is on yet. It will appear when the director shares one."),
    onNetwork: (isOnline) => (one("#network").hidden = isOnline),
    onRefusal: ({ message }) => show(null, sentence(message)),
  });
  setInterval(tick, TICK_MS);
}
