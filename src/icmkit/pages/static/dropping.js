// Files for the review and results pages. They stay in this tab's memory, and go with each request.

import { all, one, onClick, toast } from "./dom.js";
import { changed } from "./form.js";
import { cancel, latest } from "./live.js";
import { upload } from "./server.js";

const files = new Map();

latest.amend = (asked) => {
  const pasted = one("#pasted-text").value;
  asked.text = [...files.values(), ...(pasted.trim() ? [pasted] : [])];
  latest.wanting = asked.text.length ? null : "Add your files to begin.";
};

function show() {
  const names = [...files.values()].map((file) => file.name);
  const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
  one("#chosen").textContent = names.slice(0, 3).join(", ") + more;
  one("#forget").hidden = !files.size;
  changed();
}

async function add(found) {
  cancel("Reading the files…");
  for (const [path, file] of found.filter(([, file]) => !file.name.startsWith("."))) {
    try {
      files.set(`${path} ${file.size} ${file.lastModified}`, await upload(file));
    } catch {
      toast(`Cannot read ${file.name}.`);
    }
  }
  show();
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
  show();
});
