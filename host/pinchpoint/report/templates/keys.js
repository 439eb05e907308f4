// A set of cards is one tab stop, and the arrow keys move within it.

function cardAfter(key, from, cards) {
  const inOrder = cards.toSorted((a, b) => a.offsetTop - b.offsetTop || a.offsetLeft - b.offsetLeft);
  const at = inOrder.indexOf(from);
  const aside = (each) => Math.abs(each.offsetLeft - from.offsetLeft);
  const inNextRow = (onward) => {
    const top = onward.find((each) => each.offsetTop !== from.offsetTop)?.offsetTop;
    return onward.filter((each) => each.offsetTop === top).sort((a, b) => aside(a) - aside(b))[0];
  };
  return {
    ArrowLeft: () => inOrder[at - 1] ?? from,
    ArrowRight: () => inOrder[at + 1] ?? from,
    ArrowUp: () => inNextRow(inOrder.slice(0, at).reverse()) ?? from,
    ArrowDown: () => inNextRow(inOrder.slice(at)) ?? from,
    Home: () => inOrder[0],
    End: () => inOrder.at(-1),
  }[key]?.();
}

function steerByArrows(holder) {
  holder.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".node")) return;
    holder.querySelector(".node[tabindex='0']").tabIndex = -1;
    target.tabIndex = 0;
  });
  holder.onkeydown = (event) => {
    // Alt and an arrow is the browser's Back or Forward.
    if (event.altKey || event.ctrlKey || event.metaKey || !event.target.matches(".node")) return;
    const next = cardAfter(event.key, event.target, [...holder.querySelectorAll(".node")]);
    if (!next) return;
    event.preventDefault();
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
}

