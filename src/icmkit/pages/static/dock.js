// The bar above a phone's navigation. Over the form it shows the answer's headline, and over the answer the way back.

const VISITED = "icmkit.visited";

// The first page of a tab has a table in its address only if someone sent the link.
function isSharedLink() {
  try {
    const isFirst = !sessionStorage.getItem(VISITED);
    sessionStorage.setItem(VISITED, "true");
    return isFirst && location.hash.length > 1;
  } catch {
    return false;
  }
}

/**
 * @param {HTMLElement} dock
 * @param {boolean} opensOnAnswer
 */
function watch(dock, opensOnAnswer) {
  const [answer, form, headline, back] = ["answer", "form", "headline", "to-form"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

  function showHeadline() {
    const status = answer.querySelector("#status:not([hidden]) span");
    const verdict = answer.dataset.state === "stale" ? null : answer.querySelector("#results .verdict");
    headline.textContent = (status ?? verdict)?.textContent ?? "";
    if (!opensOnAnswer || !verdict) return;
    opensOnAnswer = false;
    const isUntouched = scrollY === 0 && document.activeElement === document.body;
    if (isUntouched && dock.offsetHeight && answer.offsetTop > form.offsetTop) answer.scrollIntoView();
  }

  function showSide() {
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    dock.classList.toggle("at-answer", isAtEnd || answer.getBoundingClientRect().top < innerHeight / 2);
  }

  new MutationObserver(showHeadline).observe(answer, { subtree: true, childList: true, attributeFilter: ["data-state", "hidden"] });
  new ResizeObserver(showSide).observe(document.body);
  addEventListener("scroll", showSide, { passive: true });
  back.addEventListener("click", () => {
    form.tabIndex = -1;
    form.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
}

const dock = document.querySelector(".dock");
const isShared = isSharedLink();
if (dock instanceof HTMLElement) watch(dock, isShared);
