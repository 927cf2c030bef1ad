// Files for the review, results, league and variance pages. They go with each request, as many as it has room for.

import { all, make, one, onClick } from "./dom.js";
import { changed, fillControl } from "./form.js";
import { cancel, latest } from "./live.js";
import { upload } from "./server.js";
import { dropFields, page } from "./state.js";

// Less what the rest of the form may take.
const ROOM = Number(one(".drop").dataset.requestBytes) - 100_000;

// Each has its `name` and `size`, and its `base64` unless it is left out.
export const files = new Map();
export const pasted = one("#pasted-text");

export function addFiles(asked) {
  const sent = [...files.values()].filter((file) => "base64" in file).map(({ name, base64 }) => ({ name, base64 }));
  // Results are told of a file that is left out by its name alone, and then ask about it.
  const unsent = [...files.values()].filter((file) => !("base64" in file)).map(({ name }) => ({ name, base64: "" }));
  if (sent.length && ["results", "variance"].includes(page)) sent.push(...unsent);
  asked.text = [...sent, ...(pasted.value.trim() ? [pasted.value] : [])];
  const wanting = files.size ? "Every file was left out, so there is nothing to read. Add others." : "Add your files to begin.";
  latest.wanting = asked.text.length ? null : wanting;
}
latest.amend = addFiles;

export function showFiles() {
  const every = [...files.values()];
  const names = every.filter((file) => "base64" in file).map((file) => file.name);
  const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
  one("#chosen").textContent = names.slice(0, 3).join(", ") + more;
  list("#too-large", every.filter((file) => !("base64" in file || file.unreadable)));
  list("#unreadable", every.filter((file) => file.unreadable));
  one("#forget").hidden = !files.size;
}

function list(box, some) {
  const megabytes = (size) => (size / 1e6).toLocaleString("en", { maximumSignificantDigits: 2 });
  one(`${box} ul`).replaceChildren(...some.map(({ name, size }) => make("li", {}, `${name} (${megabytes(size)} MB)`)));
  one(box).hidden = !some.length;
}

const bytesOf = (value) => new Blob([JSON.stringify(value)]).size;

async function add(found) {
  cancel("Reading the files…");
  const fresh = new Map();
  for (const [path, file] of found.filter(([, file]) => !file.name.startsWith("."))) {
    const kept = { name: path.replace(/^\//, ""), size: file.size };
    files.set(`${kept.name} ${file.size} ${file.lastModified}`, kept);
    fresh.set(kept, file);
  }
  // The smallest go first, so that one stray video cannot push out the hands.
  let room = ROOM - bytesOf(pasted.value);
  for (const kept of [...files.values()].sort((first, second) => first.size - second.size)) {
    if (!fresh.has(kept) && !("base64" in kept)) continue;
    room -= bytesOf({ name: kept.name, base64: "" }) + 1 + 4 * Math.ceil(kept.size / 3);
    if (room < 0) delete kept.base64;
    else if (fresh.has(kept)) await read(fresh.get(kept), kept);
  }
  showFiles();
  changed();
}

async function read(file, kept) {
  try {
    kept.base64 = (await upload(file)).base64;
  } catch {
    kept.unreadable = true;
  }
}

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath, await new Promise((...ends) => entry.file(...ends))]];
  const [reader, found] = [entry.createReader(), []];
  // A folder is listed in parts.
  for (let part; (part = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const inner of part) found.push(...(await filesIn(inner)));
  }
  return found;
}

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
  });
}

addEventListener("drop", async ({ dataTransfer }) => {
  const items = [...dataTransfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : [[file.name, file]];
  });
  if (found.length) await add((await Promise.all(found)).flat());
});

for (const picker of all('[id^="pick-"]')) {
  picker.addEventListener("change", async () => {
    await add([...picker.files].map((file) => [file.webkitRelativePath || file.name, file]));
    picker.value = "";
  });
}

onClick("[data-pick]", ({ dataset }) => one(`#pick-${dataset.pick}`).click());
onClick("#forget button", () => {
  files.clear();
  // What was typed about these files must not apply to the next. A review holds its other fields back by itself.
  const aboutFiles = { review: '[name="hero"]', league: '[name="encoding"]', variance: '[name="hero"], [name="encoding"], [name="settle"], [name="locale"]' };
  const fields = all(aboutFiles[page] ?? "#form [data-key]");
  dropFields((key) => fields.some(({ dataset }) => dataset.key === key));
  fields.forEach(fillControl);
  showFiles();
  document.dispatchEvent(new Event("forgotten"));
  changed();
});
