// Adds and removes rows, and shows what the total holds beyond them. The review repeats the sums exactly.
(() => {
  const form = document.getElementById("invoice");
  const facts = JSON.parse(document.getElementById("facts").textContent);
  const box = document.getElementById("difference");
  if (!document.getElementById("lines")) return;
  const explain = box.querySelector("button");
  const scale = 10 ** facts.decimals;

  const field = (row, name) => row.querySelector(`[name$="-${name}"]`);
  const rows = () => [...form.querySelectorAll(".in-row:not([hidden])")];
  const minor = (amount) => Math.sign(amount) * Math.round(Number((Math.abs(amount) * scale).toPrecision(15)));
  const plain = (units) => (units / scale).toFixed(facts.decimals);
  const written = (units) => (units / scale).toLocaleString("en", { minimumFractionDigits: facts.decimals });

  function number(input) {
    const text = input?.value.replace(/[^\d.,-]/g, "");
    if (!text) return NaN;
    const decimalComma = text.lastIndexOf(",") > text.lastIndexOf(".") && text.split(",").length === 2;
    return Number(decimalComma ? text.replaceAll(".", "").replace(",", ".") : text.replaceAll(",", ""));
  }

  function amountOf(row) {
    const amount = field(row, "amount");
    const { per = 1, plus = 0 } = amount.dataset;
    const worked = minor((number(field(row, "quantity")) * number(field(row, "unit_price"))) / per + Number(plus));
    amount.placeholder = Number.isNaN(worked) ? "" : plain(worked);
    return (amount.value.trim() ? minor(number(amount)) : worked) || 0;
  }

  function update() {
    const net = rows().reduce((sum, row) => sum + amountOf(row), 0);
    const gap = minor(number(form.elements.total)) - minor(number(form.elements.tax_total) || 0) - net;
    box.hidden = Number.isNaN(gap);
    box.className = `bd-note ${gap ? "warn" : "good"}`;
    box.firstElementChild.textContent = gap
      ? `Unexplained difference: ${written(gap)}. The lines come to ${written(net)} before tax.`
      : `The lines (${written(net)}) and the tax come to the total.`;
    const [label] = facts.amounts.find(([text, amount]) => /\p{L}{2}/u.test(text) && minor(amount) === Math.abs(gap)) ?? [];
    explain.hidden = !gap || !net;
    explain.textContent = label ? `Add “${label}” from the page` : `Add as a ${gap > 0 ? "charge" : "discount"}`;
    Object.assign(explain.dataset, { label: label ?? "", amount: plain(gap) });
  }

  function add(kind) {
    const count = form.elements[`${kind}-TOTAL_FORMS`];
    if (form.querySelectorAll(".in-row").length >= facts.mostRows) return alert(`At most ${facts.mostRows} rows fit here.`);
    const list = document.getElementById(kind);
    list.insertAdjacentHTML("beforeend", document.getElementById(`${kind}-row`).innerHTML.replaceAll("__prefix__", count.value++));
    const rates = new Set(rows().map((row) => field(row, "tax_rate").value).filter(Boolean));
    if (rates.size === 1) field(list.lastElementChild, "tax_rate").value = [...rates][0];
    field(list.lastElementChild, "description").focus();
    return list.lastElementChild;
  }

  form.addEventListener("click", ({ target }) => {
    if (target.dataset.add) add(target.dataset.add);
    if (target === explain) {
      const row = add("charges");
      if (row) [field(row, "description").value, field(row, "amount").value] = [explain.dataset.label, explain.dataset.amount];
    }
    if ("remove" in target.dataset) {
      // An emptied row keeps its place in the numbering, and the server leaves it out.
      const row = target.closest(".in-row");
      row.querySelectorAll("input").forEach((input) => (input.value = ""));
      row.hidden = true;
    }
    update();
  });

  form.addEventListener("input", ({ target }) => {
    if (/-(quantity|unit_price)$/.test(target.name)) field(target.closest(".in-row"), "amount").value = "";
    update();
  });

  // A second click would store a typed invoice twice.
  form.addEventListener("submit", (event) => (form.ariaBusy ? event.preventDefault() : (form.ariaBusy = "true")));
  addEventListener("pageshow", () => (form.ariaBusy = null));
  update();
})();
