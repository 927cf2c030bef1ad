// @ts-check
// Sends the dropped files as the player's results, when the form is set to work from those.

import { one } from "./dom.js";
import { addFiles } from "./dropping.js";
import { latest } from "./live.js";

latest.amend = (asked) => {
  latest.wanting = null;
  if (!one('[name="mode"][value="results"]').checked) return;
  addFiles(asked);
  asked.from_results = asked.text;
  delete asked.text;
};
