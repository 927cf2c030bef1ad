// The Payouts form: a buy-in like 100+10 has its own fee, and a chart is no ladder for a deal.

import { one } from "./dom.js";

const [buyIn, fee] = [one('[name="buy_in"]'), one('[name="fee"]')];

function showFee() {
  fee.disabled = /.\+/.test(buyIn.value.trim());
  fee.closest(".field").hidden = fee.disabled;
}

buyIn.addEventListener("input", showFee);
document.addEventListener("filled", showFee);
document.addEventListener("answered", ({ detail }) => {
  one("#use-ladder").hidden = !detail.prizes;
  one("#results").classList.toggle("wall-chart", !detail.prizes);
});
