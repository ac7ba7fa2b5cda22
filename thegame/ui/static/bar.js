// Navigation is by ordinary links, so Back, reloading and opening in a new tab need no code.

const ICONS = {
  dark: '<path d="M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5Z"/>',
  light: '<circle cx="12" cy="12" r="4"/><path d="M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2"/>',
};
const EMBLEM = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 26"
  aria-hidden="true" fill="none" stroke-width="1.8" stroke-linejoin="round">
  <g stroke="var(--tg-rise)" transform="rotate(-8 8 13)"><rect x="2" y="3" width="12" height="18" rx="2"/><path d="m5 14 3-4 3 4"/></g>
  <g stroke="var(--tg-fall)" transform="rotate(8 22 13)"><rect x="16" y="5" width="12" height="18" rx="2"/><path d="m19 12 3 4 3-4"/></g>
</svg>`;

const currentTheme = () => (document.body.classList.contains("dark") ? "dark" : "light");

// Strings among the children become text nodes, so no words are ever read as HTML.
function make(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function makeButton(className, onClick, ...children) {
  const button = make("button", className, ...children);
  button.type = "button";
  button.addEventListener("click", onClick);
  return button;
}

function emblemAsIcon() {
  const style = getComputedStyle(document.documentElement);
  const painted = EMBLEM.replace(/var\((.*?)\)/g, (_, name) => style.getPropertyValue(name));
  return `data:image/svg+xml,${encodeURIComponent(painted)}`;
}

// Storage may be blocked; the tabs then open each page afresh.
function lastAddress(page, address) {
  return withStorage(() => {
    if (address) sessionStorage.setItem(`thegame/address/${page}`, address);
    return sessionStorage.getItem(`thegame/address/${page}`);
  });
}

// The address changes with every move, so a link is worked out again just before it is used.
function liveLink(className, address, ...children) {
  const link = make("a", className, ...children);
  const refresh = () => link.setAttribute("href", address());
  for (const event of ["pointerdown", "focus"]) link.addEventListener(event, refresh);
  link.addEventListener("click", (event) => leaveFor(event, address));
  refresh();
  return link;
}

function tab({ page, label, here }, language) {
  const address = () =>
    withParameters((!here && lastAddress(page)) || "", {
      page,
      lang: language,
      theme: new URLSearchParams(location.search).get("theme"),
    });
  // On Play the open tab must not throw the game away; elsewhere it leads back to the page's start.
  const link = liveLink("tab", here && page === "play" ? () => location.search || "?" : address, label);
  if (here) link.setAttribute("aria-current", "page");
  return link;
}

// A switch replaces the address, so that Back does not return to an older state of the same game.
function switchTo(changes, label, ...children) {
  const onClick = () => allHeard().then(() => location.replace(withParameters(location.search, changes)));
  const button = makeButton("switch", onClick, ...children);
  button.title = label;
  button.setAttribute("aria-label", label);
  return button;
}

function drawBar(bar) {
  const brand = make("div", "brand", make("b", "", bar.name), make("i", "", bar.motto));
  brand.insertAdjacentHTML("afterbegin", EMBLEM);
  const nav = make("nav", "", ...bar.tabs.map((each) => tab(each, bar.language)));
  nav.setAttribute("aria-label", bar.pages);
  const { language, label } = bar.other;
  const tongue = switchTo({ lang: language }, label, make("span", "long", label), make("span", "short", language));
  tongue.lang = language;
  tongue.dataset.switch = "language";
  const theme = currentTheme() === "dark" ? "light" : "dark";
  const lamp = switchTo({ theme }, bar.themes[theme]);
  lamp.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true">${ICONS[theme]}</svg>`;
  lamp.dataset.switch = "theme";
  return make("header", "bar", brand, ...(bar.tabs.length ? [nav] : []), make("div", "switches", tongue, lamp));
}

function render({ model, el }) {
  const bar = model.get("bar");
  // A chat turns `&` into `&amp;`. Left in the address, such a parameter would come back at each reload.
  const mended = location.search.replace(/&(amp(;|%3B))+/gi, "&");
  if (mended !== location.search) history.replaceState(history.state, "", mended);
  if (bar.projector && currentTheme() === "dark") return location.replace(withParameters(location.search, { theme: "light" }));
  document.documentElement.lang = bar.language;
  // In marimo's editor no server of ours sets the cookie. Two first tabs may each bring one, and the earlier stays.
  withStorage(() => bar.cookie && !document.cookie.includes(bar.cookie.split("=")[0]) && (document.cookie = bar.cookie));
  if (bar.title) {
    document.title = bar.title;
    document.querySelector("link[rel=icon]")?.setAttribute("href", emblemAsIcon());
  }

  const draw = () => {
    document.documentElement.dataset.theme = currentTheme();
    el.replaceChildren(drawBar(bar));
  };
  const themeWatch = new MutationObserver(() => currentTheme() !== document.documentElement.dataset.theme && draw());
  themeWatch.observe(document.body, { attributeFilter: ["class"] });
  draw();

  const browser = openBrowser(model);
  const leaving = new AbortController();
  const { signal } = leaving;
  const page = bar.tabs.find((each) => each.here)?.page;
  const keepAddress = () => page && !bar.projector && lastAddress(page, location.search);
  addEventListener("pagehide", keepAddress, { signal });
  // A page brought back from the browser's cache has lost its connection.
  addEventListener("pageshow", (event) => event.persisted && location.reload(), { signal });

  return () => {
    leaving.abort();
    themeWatch.disconnect();
    browser.close();
  };
}

export default { render };
