/** Put the keyboard and a screen reader at an element, even one that is no control, without scrolling. */
export function moveFocus(element) {
  if (element.tabIndex < 0) {
    element.tabIndex = -1;
    element.addEventListener("blur", () => element.removeAttribute("tabindex"), { once: true });
  }
  element.focus({ preventScroll: true });
}
