// The page's scripts are joined into one module, this one first.
// An app's text enters the page only as text nodes; the page's policy forbids markup from strings.

const byId = (id) => document.getElementById(id);
const { screens, classes } = JSON.parse(byId("data").textContent);

function html(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function shellWord(text) {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

for (const command of document.querySelectorAll("[data-replay]")) {
  // Opened from a disk, the page knows where the folder is now, so the command works anywhere.
  if (location.protocol === "file:") {
    const escaped = new URL(command.dataset.replay, location.href).pathname;
    const bytes = Uint8Array.from(unescape(escaped), (each) => each.charCodeAt(0));
    const path = new TextDecoder().decode(bytes).replace(/^\/(?=\w:)/, "");
    command.textContent = `pinchpoint replay ${shellWord(path)}`;
    command.closest(".replay").querySelector(".where").hidden = true;
  }
  const button = command.nextElementSibling;
  button.hidden = false;
  button.onclick = () => {
    getSelection().selectAllChildren(command);
    // Unlike the clipboard API, this also works where a CI server has no HTTPS.
    if (document.execCommand("copy")) button.textContent = "Copied";
  };
  button.onblur = () => (button.textContent = "Copy");
}
