// Keeping a keyboard's or a screen reader's place on the page.

export function focusOn(element) {
  if (!element.matches("a, button, input, select, textarea, summary")) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** When the control that has the focus goes, the nearest thing around it takes the focus, not the top of the page. */
export function holdFocusIn(root) {
  let path = [];
  root.addEventListener("focusin", (event) => (path = event.composedPath()));
  const observer = new MutationObserver(() => {
    const isLost = path.length && !path[0].isConnected && document.activeElement === document.body;
    if (isLost) focusOn(path.find((element) => element.isConnected));
  });
  observer.observe(root, { childList: true, subtree: true });
}
