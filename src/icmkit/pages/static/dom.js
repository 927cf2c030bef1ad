// Small helpers. Users' text only ever goes in as text.

/** @type {(selector: string, root?: ParentNode) => any} */
export const one = (selector, root = document) => root.querySelector(selector);
/** @type {(selector: string, root?: ParentNode) => any[]} */
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/** @type {(tag: string, attributes?: object, ...children: any[]) => any} */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function onClick(selector, action) {
  document.addEventListener("click", (event) => {
    const target = event.target.closest(selector);
    if (target) action(target, event);
  });
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let toastTimer;
export function toast(text) {
  const box = one("#toast");
  box.replaceChildren(text);
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 2000 + 60 * text.length);
}

export function clearNotes(selector) {
  for (const note of all(selector)) {
    for (const control of all(`[aria-describedby="${note.id}"]`)) {
      control.removeAttribute("aria-invalid");
      control.removeAttribute("aria-describedby");
    }
    note.remove();
  }
}

export const sentence = (message) => (/^[a-z]/.test(message) ? message[0].toUpperCase() + message.slice(1) : message);
