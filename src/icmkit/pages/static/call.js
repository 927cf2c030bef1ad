// The call's page. Its chances are percentages, unless the win is written as a fraction like 0.55.

import { latest } from "./live.js";
import { addPlayed } from "./played.js";

const isFraction = (text = "") => /^0?[.,]\d+$/.test(text);

latest.amend = (asked) => {
  addPlayed(asked);
  const areFractions = isFraction(asked.win);
  for (const name of ["win", "tie"]) {
    if (/\d$/.test(asked[name] ?? "") && !(areFractions && isFraction(asked[name]))) asked[name] += "%";
  }
};
