// What any page can do with the table or an answer: hand it to another page, or save it as a file.

import { download, sentence, toast } from "./dom.js";
import { UNREACHABLE, post } from "./server.js";
import { encode } from "./state.js";
import { attempt, store } from "./storage.js";
import { record } from "./undo.js";

const ARRIVAL = "icmkit.arrival"; // a message for the next page

export const go = (path) => location.assign(`${path}#${encode()}`);

// Changes the table and opens it on another page, where that can be undone.
export function handOver(path, message, change) {
  const before = encode();
  change();
  record(message, before);
  store(true);
  attempt(() => sessionStorage.setItem(ARRIVAL, `${message} Undo brings back what was here.`));
  go(path);
}

const arrival = attempt(() => sessionStorage.getItem(ARRIVAL));
if (arrival) {
  sessionStorage.removeItem(ARRIVAL);
  toast(arrival);
}

export async function downloadFrom(path, request) {
  try {
    const response = await post(path, request);
    if (response.ok) download(await response.blob(), path);
    else toast(sentence((await response.json()).message));
  } catch {
    toast(UNREACHABLE.message);
  }
}
