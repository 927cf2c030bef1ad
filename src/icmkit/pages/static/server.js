// Asking for figures. They come from the server or, on the static site, from the same Python in a worker.

import * as engine from "./engine.js";
import { keep, recall } from "./replies.js";

const AHEAD_MS = 150;
export const UNREACHABLE = {
  field: null,
  message: engine.build ? "The calculator did not load. Check the connection." : "Cannot reach the icmkit server. Is it still running?",
  unreachable: true,
};

export async function post(path, request, signal) {
  const body = JSON.stringify(request);
  if (!engine.build) return fetch(`/page/${path}`, { method: "POST", headers: { "Content-Type": "application/json" }, body, signal });
  const { status, type, content } = await engine.run(path, body, { signal });
  return new Response(content, { status, headers: { "Content-Type": type } });
}

// The result, or an error with a `message`. After one that is `unreachable`, asking again may work.
export async function ask(view, request, options = {}) {
  try {
    return await (engine.build ? askEngine : askServer)(view, request, options);
  } catch {
    return UNREACHABLE;
  }
}

// The reply's last line is the result. Lines before it are progress.
async function askServer(view, request, { signal, onProgress }) {
  const reader = (await post(view, request, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    for (let step; (step = /^\{"progress":\[(\d+),(\d+)\](,"compiling":true)?\}\n/.exec(text)); text = text.slice(step[0].length)) {
      onProgress?.(Number(step[1]), Number(step[2]), Boolean(step[3]));
    }
  }
  return JSON.parse(text);
}

let ahead;

async function askEngine(view, request, options) {
  if (view === "deal") clearTimeout(ahead);
  let text = recall(view, request);
  if (!text) {
    const { status, content } = await engine.run(view, JSON.stringify(request), options);
    text = new TextDecoder().decode(content);
    if (status === 200) keep(view, request, text);
  }
  // The sheet is a page of its own, and would otherwise wait for a new engine.
  const { unfolded, ...agreed } = request;
  if (view === "deal") ahead = setTimeout(() => ask("sheet", agreed, { quietly: true }), AHEAD_MS);
  return JSON.parse(text);
}

export function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
