// Shows a table that is too long for the projector a screen at a time.

const SCREEN_MS = 12_000;

export function turnScreens() {
  let shown = 0;
  const show = () => {
    const count = document.querySelectorAll(".race").length;
    // The number is on the root element, which a live update leaves alone. The style sheet slides the screens by it.
    document.documentElement.style.setProperty("--screen", String(count === 0 ? 0 : shown % count));
  };
  setInterval(() => {
    ++shown;
    show();
  }, SCREEN_MS);
  document.addEventListener("updated", show);
}
