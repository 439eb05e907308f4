// The dialog that shows a screen or a picture. What it shows is an entry in the browser's history.

const viewer = byId("viewer");
const frames = [...document.querySelectorAll(".film button")];

function showInViewer(heading, ...content) {
  const close = html("button", { ariaLabel: "Close", onclick: () => viewer.close() }, "×");
  viewer.replaceChildren(html("div", {}, html("header", {}, heading, close), ...content));
  viewer.ariaLabel = heading.textContent;
  if (viewer.open) close.focus();
  else viewer.showModal();
}

function followHistory() {
  const { screen, frame } = history.state ?? {};
  const picture = frames[frame]?.querySelector("img");
  if (screens[screen]) drawScreen(screen);
  else if (picture) showInViewer(html("h3", {}, picture.alt), picture.cloneNode());
  else viewer.close();
}

function openViewer(subject) {
  history.pushState({ ...subject, depth: (history.state?.depth ?? 0) + 1 }, "");
  followHistory();
}

addEventListener("popstate", followHistory);
addEventListener("pageshow", followHistory);
viewer.addEventListener("click", (event) => event.target === viewer && viewer.close());
// Closing leaves the viewer's entries behind, or Back would open it again.
viewer.addEventListener("close", () => {
  if (!viewer.open && history.state?.depth) history.go(-history.state.depth);
});
frames.forEach((button, frame) => (button.onclick = () => openViewer({ frame })));

