// @ts-check
// Saving the night to a file, and opening one. An opened night joins the list of games, and replaces none.

import { download, one, onClick, sentence, toast } from "./dom.js";
import { downloadFrom } from "./downloads.js";
import { gameOfNight } from "./game.js";
import { asRequest, catchUpWithServer, read } from "./night-store.js";
import { ask, upload } from "./server.js";
import { games } from "./state.js";
import { attempt } from "./storage.js";

const picker = one("#night-file");

onClick("#open-night", () => picker.click());
picker.addEventListener("change", async () => {
  const [file] = picker.files;
  if (!file) return;
  const [reply, text] = await Promise.all([ask("night", { text: await upload(file) }), file.text()]);
  picker.value = "";
  const night = attempt(() => JSON.parse(text));
  if (reply.message || !night) return toast(`Not opened. ${sentence(reply.message ?? "the file is not UTF-8.")}`);
  games.open(games.holderOf(night) ?? games.add(gameOfNight(night)));
  toast(`Opened ${file.name}. Your other games are under Games.`);
});

// Python reads the night first, so that no file is saved that would not open. If it cannot be reached, a backup matters more.
onClick("#save-night, #backup button", async () => {
  await catchUpWithServer();
  const { message, unreachable, night = read(), view } = await ask("night", { ...asRequest(read()), whole: true });
  if (message && !unreachable) return toast(`Not saved, since the file would not open. ${sentence(message)}`);
  download(new Blob([JSON.stringify(night, null, 1)], { type: "application/json" }), `night-${(view ?? night.settings).date}.json`);
});
onClick("#night-csv", () => downloadFrom("night.csv", asRequest(read())));
