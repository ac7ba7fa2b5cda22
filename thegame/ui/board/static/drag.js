// With a mouse a card can also be dragged to a pile. Fingers keep scrolling the page, and tap.

const DRAG_FROM_PX = 12;

function drag(down, card, ui) {
  if (down.button !== 0) return;
  const face = down.currentTarget;
  const held = new AbortController();
  let dragging = false;

  addEventListener("mousemove", ({ clientX, clientY }) => {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    dragging ||= Math.hypot(x, y) > DRAG_FROM_PX;
    if (!dragging) return;
    ui.select(card);
    face.classList.add("tb-dragged");
    face.style.transform = `translate(${x}px, ${y}px)`;
  }, { signal: held.signal });

  addEventListener("mouseup", (up) => {
    held.abort();
    face.classList.remove("tb-dragged");
    face.style.transform = "";
    if (dragging) up.composedPath().find((node) => node.dataset?.pile)?.click();
  }, { signal: held.signal });
}
