// Asking the server. Every figure comes from there.

const UNREACHABLE = { field: null, message: "Cannot reach the icmkit server. Is it still running?" };

export function post(path, request, signal) {
  const headers = { "Content-Type": "application/json" };
  return fetch(`/page/${path}`, { method: "POST", headers, body: JSON.stringify(request), signal });
}

// The reply's last line is the result, or an error with a `message`. Lines before it are progress.
export async function ask(view, request, { signal, onProgress } = {}) {
  try {
    const reader = (await post(view, request, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      text += part.value;
      for (let step; (step = /^\{"progress":\[(\d+),(\d+)\]\}\n/.exec(text)); text = text.slice(step[0].length)) {
        onProgress?.(Number(step[1]), Number(step[2]));
      }
    }
    return JSON.parse(text);
  } catch {
    return UNREACHABLE;
  }
}

export function upload(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
