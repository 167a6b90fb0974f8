// Sends the frame that is on show to a game's own viewer. The viewer can tell the page nothing but its height.

const LEAST_HEIGHT = 50;
const MOST_HEIGHT = 2000;

/** @param {HTMLIFrameElement} viewer */
export function feedViewer(viewer) {
  let sent = "";
  const send = () => {
    const step = document.querySelector("[data-for-viewer]")?.getAttribute("data-for-viewer");
    if (!step || step === sent) return;
    sent = step;
    // A sandboxed frame has no origin that could be named here.
    viewer.contentWindow?.postMessage(JSON.parse(step), "*");
  };
  viewer.addEventListener("load", () => {
    sent = "";
    send();
  });
  new MutationObserver(send).observe(document.body, { childList: true, subtree: true });
  addEventListener("message", (event) => {
    const height = event.source === viewer.contentWindow ? event.data?.height : null;
    if (Number.isFinite(height)) viewer.style.height = `${Math.min(Math.max(height, LEAST_HEIGHT), MOST_HEIGHT)}px`;
  });
  viewer.src = viewer.dataset.src ?? "";
  viewer.hidden = false;
}
