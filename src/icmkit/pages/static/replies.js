// The static site's last reply for each view, so that a page seen before need not wait for its engine.

import { build } from "./engine.js";
import { attempt } from "./storage.js";

const sorted = (request) => Object.entries(request).sort(([one], [other]) => (one < other ? -1 : 1));
const heading = (request) => `${build.id} ${JSON.stringify(sorted(request))}\n`;

export function recall(view, request) {
  const [kept, wanted] = [attempt(() => sessionStorage.getItem(`icmkit.reply.${view}`)), heading(request)];
  return kept?.startsWith(wanted) ? kept.slice(wanted.length) : null;
}

// Where storage is off or full, the engine is asked each time.
export function keep(view, request, text) {
  const asked = heading(request);
  if (asked.includes('"base64"')) return; // nothing of a file may outlast its removal
  attempt(() => sessionStorage.setItem(`icmkit.reply.${view}`, asked + text));
}
