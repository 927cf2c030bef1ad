// Runs before the first paint, so that a chosen theme never flashes.
try {
  const chosen = localStorage.getItem("icmkit.theme");
  if (chosen) document.documentElement.dataset.theme = chosen;
} catch {
  // Storage is off; the system's theme will do.
}

addEventListener("click", (event) => {
  if (!event.target.closest?.("#theme")) return;
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  try {
    localStorage.setItem("icmkit.theme", root.dataset.theme);
  } catch {
    // The choice then lasts for this page only.
  }
});
