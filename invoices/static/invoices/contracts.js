const allPrices = document.getElementById("all-prices");
if (allPrices) {
  const boxes = [...document.querySelectorAll(".ct-source input")];
  allPrices.checked = boxes.every((box) => box.checked);
  allPrices.addEventListener("change", () => boxes.forEach((box) => (box.checked = allPrices.checked)));
}
// Enter in a field would confirm the whole contract, which is done only once.
document.querySelector(".ct-all").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input, select")) event.preventDefault();
});
document.querySelector("[name=nothing]")?.addEventListener("click", (event) => {
  if (!confirm("Take no terms or prices from this contract?")) event.preventDefault();
});
