// Sends a question without reloading the page. The server draws the answer; this only swaps it in.
(() => {
  const byId = (id) => document.getElementById(id);
  const toEnd = () => (byId("transcript").scrollTop = byId("transcript").scrollHeight);
  let sending = false;

  async function send(form, body) {
    const response = await fetch(form.action, { method: "POST", body });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("assistant");
    if (!fresh) throw new Error(response.statusText);
    const typedMeanwhile = byId("question").value;
    byId("assistant").replaceWith(fresh);
    byId("question").value ||= typedMeanwhile;
    history.replaceState(null, "", response.url);
  }

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!("ask" in form.dataset)) return;
    event.preventDefault();
    if (sending) return;
    sending = true;
    const body = new FormData(form, event.submitter);
    const bubble = Object.assign(document.createElement("p"), { className: "as-question pending", textContent: body.get("text") });
    byId("transcript").append(bubble);
    if (form.contains(byId("question"))) byId("question").value = "";
    toEnd();
    try {
      await send(form, body);
    } catch {
      // The form keeps its client_id, so asking again cannot answer twice.
      bubble.remove();
      byId("question").value = body.get("text");
      Object.assign(byId("refused"), { hidden: false, textContent: "No answer came. Ask again, or reload the page if you were signed out." });
    }
    sending = false;
    byId("question").focus({ preventScroll: true });
    toEnd();
  });

  toEnd();
})();
