// Talks to the server. The token is the address's fragment, which browsers send to no server and in no referrer.

import * as view from "./view.js";

const { byId, setup } = view;
const POLL_MS = 3000;
const HIDDEN_POLL_MS = 15000;
const STAY_MS = 20000;
const TIMEOUT_MS = 60000;

const token = location.hash.slice(1);
const outboxKey = `outbox:${token.slice(-8)}`;
const outbox = recall();
const sending = new Set();
let seq = 0;
let answers = [];
let stay = null;
let stayReadAt = 0;
let ended = false;
let polls = Promise.resolve();

// Unsent messages keep their client_id across a reload, so sending one again cannot double a request.
function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(outboxKey)) ?? [];
  } catch {
    return [];
  }
}

function keep() {
  try {
    sessionStorage.setItem(outboxKey, JSON.stringify(outbox));
  } catch {
    // Storage is switched off: the outbox lasts as long as the page.
  }
}

async function call(route, body) {
  const response = await fetch(setup.api + route, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    credentials: "omit",
    cache: "no-store",
    signal: AbortSignal.timeout?.(TIMEOUT_MS),
  });
  if (response.status === 401) end();
  if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
  return response.json();
}

function end() {
  ended = true;
  view.drawEnded();
}

function redraw() {
  if (ended || !stay) return;
  view.drawOutbox(outbox, flush);
  byId("typing").hidden = !sending.size || stay.taken_over;
  const choices = answers.length ? answers : stay.suggestions;
  view.drawChoices(outbox.length || stay.taken_over ? [] : choices, answers.length > 0, send);
}

async function readNews() {
  const before = seq;
  for (let more = true; more; ) {
    const page = await call(`messages/?after=${seq}`);
    for (const message of page.results) {
      seq = message.seq;
      answers = message.choices;
      view.drawMessage(message, stay !== null);
      const mine = outbox.find((item) => item.client_id === message.client_id);
      if (mine) mine.stored = true;
    }
    more = page.next !== null;
  }
  if (seq === before && Date.now() - stayReadAt < STAY_MS) return;
  view.drawOutbox(outbox, flush);
  stayReadAt = 0;
  stay = await call("stay/");
  stayReadAt = Date.now();
  view.drawStay(stay);
  sendNext();
  // The history is on the page by now, so a screen reader announces only what comes after it.
  byId("thread").setAttribute("aria-live", "polite");
}

// One at a time, so that no message is drawn twice.
function poll() {
  polls = polls.then(async () => {
    if (ended) return;
    try {
      await readNews();
      byId("connection").textContent = "";
    } catch {
      if (!ended && !byId("connection").textContent) byId("connection").textContent = view.say("offline");
    }
  });
  return polls;
}

async function deliver(item) {
  sending.add(item);
  let settled = true;
  try {
    await call("messages/", { text: item.text, client_id: item.client_id });
  } catch (error) {
    settled = error.status === 400;
    if (settled) byId("text").value = item.text; // it can never be sent as it is, so hand it back
    else item.failure = error.status === 429 ? "too_fast" : "not_sent";
  }
  if (settled) {
    await poll();
    outbox.splice(outbox.indexOf(item), 1);
    keep();
  }
  sending.delete(item);
  sendNext();
}

// In order, but each as soon as the one before is stored: an emergency must not wait here for a slow answer.
function sendNext() {
  const item = outbox.find((each) => !each.stored || !sending.has(each));
  if (item && !item.failure && !sending.has(item) && !ended) deliver(item);
  redraw();
}

function flush() {
  for (const item of outbox) item.failure = "";
  if (sending.size) poll();
  sendNext();
  view.scrollDown();
}

function send(text) {
  // crypto.randomUUID exists only over HTTPS, and a hotel may try Backdesk on its own network first.
  const client_id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  outbox.push({ text, client_id });
  keep();
  flush();
}

function fitText() {
  const box = byId("text");
  box.style.height = "";
  box.style.height = `${box.scrollHeight + 2}px`;
}

async function keepPolling() {
  await poll();
  if (!ended) setTimeout(keepPolling, document.hidden ? HIDDEN_POLL_MS : POLL_MS);
}

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = byId("text").value.trim();
  byId("text").value = "";
  fitText();
  byId("text").focus();
  if (text) send(text);
});
byId("text").addEventListener("input", fitText);
byId("text").addEventListener("keydown", (event) => {
  // Enter also confirms a character while typing Chinese; Safari reports that as key code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  byId("composer").requestSubmit();
});
byId("language").addEventListener("change", async ({ target: { value } }) => {
  view.useLanguage(value);
  if (ended) return;
  await call("language/", { language: value }).catch(() => {});
  stayReadAt = 0;
  poll();
});
document.addEventListener("visibilitychange", () => document.hidden || poll());
addEventListener("online", () => poll().then(flush));
addEventListener("hashchange", () => location.reload());

view.useLanguage(navigator.language.slice(0, 2));
if (/^[\w-]+$/.test(token)) keepPolling().then(flush);
else end();
