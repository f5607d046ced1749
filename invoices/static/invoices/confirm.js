// Adds and removes rows, and says what does not add up. The review repeats the sums exactly (rules/sums.py).
(() => {
  const form = document.getElementById("invoice");
  const facts = JSON.parse(document.getElementById("facts").textContent);
  const box = document.getElementById("sums");

  // A second click would store a typed invoice twice.
  form.addEventListener("submit", (event) => (form.ariaBusy ? event.preventDefault() : (form.ariaBusy = "true")));
  addEventListener("pageshow", () => (form.ariaBusy = null));

  // A picture's reading takes the form's place by itself only while nothing has been typed.
  form.addEventListener("input", () => (form.dataset.typed = ""));
  form.addEventListener("live:updated", () => "typed" in form.dataset || form.querySelector("[data-read]")?.click());

  if (!document.getElementById("lines")) return;
  let decimals = facts.decimals;
  const field = (row, name) => row.querySelector(`[name$="-${name}"]`);
  const rows = () => [...form.querySelectorAll(".in-row:not([hidden])")];
  const minor = (amount) => Math.sign(amount) * Math.round(Number((Math.abs(amount) * 10 ** decimals).toPrecision(15)));
  const written = (units) => (units / 10 ** decimals + 0).toLocaleString("en", { minimumFractionDigits: decimals });
  const sum = (numbers) => numbers.reduce((all, one) => all + one, 0);
  const money = (name) => minor(number(form.elements[name]));

  function number(input) {
    const text = input?.value.replace("−", "-").replace(/[^\d.,-]/g, "");
    if (!text) return NaN;
    const decimalComma = text.lastIndexOf(",") > text.lastIndexOf(".") && text.split(",").length === 2;
    return Number(decimalComma ? text.replaceAll(".", "").replace(",", ".") : text.replaceAll(",", ""));
  }

  function read(row) {
    const [amount, price, discount] = ["amount", "unit_price", "discount"].map((name) => field(row, name));
    const units = number(field(row, "quantity")) / (number(field(row, "base_quantity")) || 1);
    const full = units * number(price);
    const less = (discount?.value.includes("%") ? minor((full * number(discount)) / 100) / 10 ** decimals : number(discount)) || 0;
    const worked = full - less + Number(amount.dataset.plus);
    const stated = number(amount);
    // A printed price may be a rounded one.
    const lastDigit = 10 ** -Math.max(price?.value.match(/[.,](\d+)\s*$/)?.[1].length ?? 0, decimals);
    const play = Math.min((Math.abs(units) * lastDigit) / 2, Math.abs(worked) / 100) + 10 ** -decimals + 1e-9;
    const isOff = Math.abs(stated - worked) > play;
    const note = row.querySelector("[data-sum]");
    note.hidden = !isOff;
    if (isOff) note.textContent = `These figures come to ${written(minor(worked))}, not ${written(minor(stated))}.`;
    amount.placeholder = Number.isNaN(worked) ? "" : written(minor(worked));
    return { isOff, amount: minor(Number.isNaN(stated) ? worked : stated) || 0, rate: number(field(row, "tax_rate")) };
  }

  function faults(billed, net, tax, total) {
    const found = [];
    const off = billed.filter((row) => row.isOff).length;
    if (off) found.push(off === 1 ? "One line does not add up." : `${off} lines do not add up.`);
    if (net + tax !== total)
      found.push(`The lines (${written(net)}) and the tax come to ${written(Math.abs(total - net - tax))} ${net + tax < total ? "less" : "more"} than the total.`);
    const byRates = Math.round(sum(billed.map(({ amount, rate }) => (amount && amount * rate) / 100)));
    if (Math.abs(byRates - tax) > billed.length) found.push(`The lines' rates give a tax of ${written(byRates)}, not ${written(tax)}.`);
    return found;
  }

  function update() {
    const billed = rows().map(read);
    const [net, tax, total] = [sum(billed.map((row) => row.amount)), money("tax_total") || 0, money("total")];
    const found = faults(billed, net, tax, total);
    const toPay = total - (money("prepaid") || 0) - (money("withheld") || 0) + (money("rounding") || 0) + minor(Number(facts.forOthers));
    const said = found.join(" ") || `The lines (${written(net)}) and the tax come to the total.`;
    const text = toPay === total ? said : `${said} To pay: ${written(toPay)}.`;
    box.hidden = Number.isNaN(total);
    box.className = `bd-note ${found.length ? "warn" : "good"}`;
    if (box.textContent !== text) box.textContent = text;
  }

  function add(kind) {
    const count = form.elements[`${kind}-TOTAL_FORMS`];
    if (form.querySelectorAll(".in-row").length >= facts.mostRows) return alert(`At most ${facts.mostRows} rows fit here.`);
    const list = document.getElementById(kind);
    list.insertAdjacentHTML("beforeend", document.getElementById(`${kind}-row`).innerHTML.replaceAll("__prefix__", count.value++));
    const rates = new Set(rows().map((row) => field(row, "tax_rate").value).filter(Boolean));
    if (rates.size === 1) field(list.lastElementChild, "tax_rate").value = [...rates][0];
    field(list.lastElementChild, "description").focus();
  }

  // An emptied row keeps its place in the numbering, and the server leaves it out.
  function remove(row) {
    row.querySelectorAll("input").forEach((input) => (input.value = ""));
    row.hidden = true;
    document.getElementById(row.dataset.place)?.remove();
    const following = rows().find((other) => row.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
    (following?.querySelector("[data-remove]") ?? form.querySelector("[name=add]")).focus();
  }

  form.addEventListener("click", (event) => {
    const { target } = event;
    if (target.name === "add") add(target.value);
    else if ("remove" in target.dataset) remove(target.closest(".in-row"));
    else return;
    event.preventDefault();
    form.dispatchEvent(new Event("input"));
  });

  form.addEventListener("input", ({ target }) => {
    if (target.name === "currency" && /^[a-z]{3}$/i.test(target.value))
      decimals = new Intl.NumberFormat("en", { style: "currency", currency: target.value }).resolvedOptions().maximumFractionDigits;
    update();
  });
  update();
})();
