// @ts-check
// Saves an answer as a file.

import { download, sentence, toast } from "./dom.js";
import { UNREACHABLE, post } from "./server.js";

/**
 * @param {string} path The route, which is also the file's name.
 * @param {object} request
 */
export async function downloadFrom(path, request) {
  try {
    const response = await post(path, request);
    if (response.ok) download(await response.blob(), path);
    else toast(sentence((await response.json()).message));
  } catch {
    toast(UNREACHABLE.message);
  }
}
