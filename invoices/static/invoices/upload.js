// Sends the chosen files one by one, so that a batch has no size limit and each result shows as it comes.
(() => {
  const form = document.getElementById("upload");
  const taken = document.getElementById("taken");
  let queue = Promise.resolve();
  let chosen = 0;
  let sent = 0;

  function count() {
    document.getElementById("count").textContent = `${sent} of ${chosen} file${chosen > 1 ? "s" : ""} read`;
  }

  async function send(file) {
    const body = new FormData();
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
    // One byte over the limit is enough for the server to refuse the file.
    body.set("file", file.slice(0, Number(form.dataset.limit) + 1), file.name);
    const response = await fetch(location.pathname, { method: "POST", body }).catch(() => null);
    const answer = new DOMParser().parseFromString((await response?.text().catch(() => "")) ?? "", "text/html");
    if (answer.getElementById("taken")) {
      taken.append(...answer.getElementById("taken").children);
      document.getElementById("unconfirmed").replaceWith(answer.getElementById("unconfirmed"));
    } else {
      const note = Object.assign(document.createElement("div"), { className: "bd-bad" });
      note.textContent = `${file.name} got no answer. Check that you are still signed in, and add it again.`;
      taken.appendChild(document.createElement("li")).append(note);
    }
    sent += 1;
    count();
  }

  function take(event) {
    event.stopPropagation(); // the theme's own handler expects its own file widget
    document.getElementById("batch").hidden = false;
    for (const file of event.target.files) {
      chosen += 1;
      queue = queue.then(() => send(file));
    }
    count();
    form.reset();
  }
  form.addEventListener("change", take, { capture: true });
  addEventListener("beforeunload", (event) => sent < chosen && event.preventDefault());
})();
