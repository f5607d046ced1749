// Offers, for a term's detail, the charges or payment terms that the chosen vendor has billed.
addEventListener("DOMContentLoaded", () => {
  const detail = document.querySelector("input[data-known]");
  if (!detail) return;
  const known = Object.assign(document.createElement("datalist"), { id: "known-details" });
  detail.after(known);
  detail.setAttribute("list", known.id);
  detail.autocomplete = "off";
  detail.addEventListener("focus", async () => {
    const { vendor, finding } = detail.form.elements;
    const query = new URLSearchParams({ vendor: vendor.value, finding: finding.value || "extra_charge" });
    const answer = await fetch(`${detail.dataset.known}?${query}`);
    known.replaceChildren(...(await answer.json()).details.map((name) => new Option(name)));
  });
});
