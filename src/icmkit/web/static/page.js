// Wires a page together.

import { all, one, onClick } from "./dom.js";
import { blankPlayer, encode, load, state, store } from "./state.js";

load();

// The table carries over from page to page, also into a new tab.
for (const type of ["pointerdown", "focusin", "click"]) {
  addEventListener(type, ({ target }) => {
    const link = target.closest?.('a[href^="/"]:not([target])');
    if (link && !link.pathname.includes(".")) link.hash = encode();
  });
}

if (one("#form")) await start();

async function start() {
  const [{ changed, fill, form, remember, replace }, { cancel, latest, refresh }, rows, { painter }] = await Promise.all(
    ["form", "live", "rows", "painter", "sharing"].map((name) => import(`./${name}.js`)),
  );
  for (const { dataset } of all("[data-script]")) await import(`./${dataset.script}.js`);

  all("[data-painter]").forEach(painter);
  form.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("changed", () => {
    store();
    refresh();
  });
  document.addEventListener("input", ({ target }) => {
    if (target.form !== form || target.closest("#paste, #curve, [data-quiet]")) return;
    remember(target);
    changed();
  });
  const reload = () => {
    load();
    fill();
    refresh(0);
  };
  addEventListener("hashchange", reload);
  addEventListener("pageshow", (event) => event.persisted && reload());

  // Enter moves on to the next field, and past the last row it adds one.
  form.addEventListener("keydown", (event) => {
    const box = event.target.closest("[data-rows]");
    if (event.key !== "Enter" || !box || !event.target.matches("input")) return;
    const inputs = all("input", box);
    const next = inputs[inputs.indexOf(event.target) + 1];
    if (next) next.focus();
    else rows.addRow(box.dataset.rows);
  });

  onClick("[data-add]", (button) => rows.addRow(button.dataset.add));
  onClick("[data-more]", (button) => rows.showMore(button.dataset.more));
  onClick("[data-remove]", (button) => {
    const list = button.dataset.remove;
    const row = Number(button.closest(".row").dataset.row);
    replace("Row removed.", () => rows.removeRow(list, row));
    (one(`[data-rows="${list}"] [data-row="${row}"] button`) ?? one(`[data-add="${list}"]`)).focus();
  });
  onClick("[data-clear]", () =>
    replace("Table cleared.", () => {
      Object.assign(state, { players: [blankPlayer(), blankPlayer()], prizes: ["", ""] });
      state.fields = new Map([...state.fields].filter(([key]) => /^(currency|payouts|odds)/.test(key)));
    }),
  );
  onClick("#cancel", () => cancel());
  onClick("#jump", () => {
    one("#answer").focus({ preventScroll: true });
    one("#answer").scrollIntoView();
  });
  document.addEventListener("answered", () => {
    for (const radio of all('input[type=radio][name="split"]')) {
      radio.closest("label").hidden = !latest.reply.splits.includes(radio.value);
    }
  });

  fill();
  for (const box of all("details", form)) {
    if (all("input:not([type=file]), textarea", box).some((control) => control.value)) box.open = true;
  }
  refresh(0);
}
