// The address bar, files and the clipboard; and `openBrowser`, which joins them with the outbox.

const ADDRESS_AGAIN_MS = 1000;
const MOVED = "thegame/moved";
const OLD_KEYS = /^thegame\/(game\/|progress$|last-game$|own-lesson-1$)/;

function withParameters(search, parameters) {
  const changed = new URLSearchParams(search);
  for (const [name, value] of Object.entries(parameters)) value === null ? changed.delete(name) : changed.set(name, value);
  return `?${changed}`;
}

function saveFile({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function base64(blob) {
  return new Promise((done, failed) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(reader.result.split(",")[1] ?? ""), onerror: failed });
    reader.readAsDataURL(blob);
  });
}

async function copyFrom(input) {
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // A classroom's plain HTTP has no clipboard API.
    input.select();
    document.execCommand("copy");
  }
}

// For a link's `onclick`. `address` is asked only once the server has heard everything.
async function leaveFor(event, address) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await allHeard();
  location.assign(address());
}

// Earlier releases kept games and progress in the browser. They stay here untouched, and a mark says where they went.
function oldTexts(library) {
  const old = withStorage(() => Object.entries(localStorage).filter(([key]) => OLD_KEYS.test(key))) ?? [];
  const mark = `${library} ${old.reduce((size, [, text]) => size + text.length, 0)}`;
  return { mark, texts: withStorage(() => localStorage.getItem(MOVED)) === mark ? {} : Object.fromEntries(old) };
}

function openBrowser(model, hooks = {}) {
  let place = model.get("place");
  let again;

  function writeAddress() {
    clearTimeout(again);
    const search = withParameters(location.search, model.get("address"));
    const moved = place !== model.get("place");
    if (moved || search !== withParameters(location.search, {})) {
      try {
        history[moved ? "pushState" : "replaceState"](history.state, "", search + location.hash);
      } catch {
        // Safari allows only so many changes a minute.
        again = setTimeout(writeAddress, ADDRESS_AGAIN_MS);
        return;
      }
    }
    place = model.get("place");
    outbox.save();
    hooks.onAddress?.(moved);
  }

  function obey({ moved, download, go }) {
    if (moved) withStorage(() => localStorage.setItem(MOVED, old.mark));
    if (download) saveFile(download);
    if (go?.startsWith("?")) allHeard().then(() => location.assign(go));
  }

  const outbox = openOutbox(model, hooks);
  const old = model.get("library") && oldTexts(model.get("library"));
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (old) outbox.send({ action: "hello", texts: old.texts, zone, minutes: -new Date().getTimezoneOffset() });
  for (const event of outbox.unsent) outbox.send(event);
  // Both traits change in one message, and must be read together.
  const soon = () => queueMicrotask(writeAddress);
  const listeners = { "change:address": soon, "change:place": soon, "msg:custom": obey };
  for (const [name, listener] of Object.entries(listeners)) model.on(name, listener);
  const leaving = new AbortController();
  const { signal } = leaving;
  document.addEventListener("visibilitychange", () => document.hidden || outbox.send({ action: "wake" }), { signal });
  addEventListener("popstate", () => model.get("place") && location.reload(), { signal });
  soon();

  return {
    send: outbox.send,
    waiting: outbox.waiting,
    close() {
      for (const [name, listener] of Object.entries(listeners)) model.off(name, listener);
      leaving.abort();
      clearTimeout(again);
      outbox.close();
    },
  };
}
