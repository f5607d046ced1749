// A change inside data-submits sends its form. #progress follows a running import until it ends.
(() => {
  function send(event) {
    const { target } = event;
    if (!target.closest("[data-submits]")) return;
    event.stopPropagation(); // the theme's own handler expects its own file widget
    if (!target.form.checkValidity()) return;
    target.form.setAttribute("aria-busy", "true");
    target.form.submit();
  }
  document.addEventListener("change", send, { capture: true });
  addEventListener("pageshow", () => document.querySelector("form[aria-busy]")?.removeAttribute("aria-busy"));

  async function follow() {
    const response = await fetch(location.href).catch(() => null);
    if (response?.ok) {
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("progress");
      if (!fresh) return location.reload();
      document.getElementById("progress").replaceChildren(...fresh.childNodes);
    }
    setTimeout(follow, 700);
  }
  if (document.getElementById("progress")) setTimeout(follow, 400);
})();
