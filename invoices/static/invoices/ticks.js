// A checkbox with data-ticks="name" ticks or clears every checkbox of that name.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.ticks) return;
  for (const box of document.getElementsByName(target.dataset.ticks)) box.checked = target.checked;
});
