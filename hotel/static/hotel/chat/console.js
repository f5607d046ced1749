// Prints the QR card, and keeps unfolded steps unfolded when the thread refreshes itself.
(() => {
  const unfolded = new Set();
  document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
  document.addEventListener("toggle", ({ target }) => unfolded[target.open ? "add" : "delete"](target.id), true);
  document.addEventListener("live:updated", ({ target }) => {
    for (const steps of target.querySelectorAll(".chat-steps")) steps.open = unfolded.has(steps.id);
  });
})();
