// Small helpers for the document.
import morphdom from "morphdom";

export const parsed = new Promise((resolve) =>
  document.readyState === "loading" ? document.addEventListener("DOMContentLoaded", resolve) : resolve(null),
);

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @type {(selector: string, within?: ParentNode) => any[]} */
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Listen for an event on anything inside `within` that matches the selector, now or later. */
export function on(within, type, selector, listener) {
  within.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) listener(target, event);
  });
}

export function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Make an element's content match some HTML, keeping the nodes that can stay, and so the focus. */
export function morph(element, html) {
  const model = Object.assign(element.cloneNode(), { innerHTML: html });
  for (const link of model.querySelectorAll("a[href^='#']")) {
    // The lesson may have left that section out.
    if (!document.getElementById(link.hash.slice(1).split("?")[0])) link.replaceWith(...link.childNodes);
  }
  morphdom(element, model, {
    childrenOnly: true,
    onBeforeElUpdated(now, next) {
      if (now instanceof HTMLDetailsElement) next.toggleAttribute("open", now.open); // that is the reader's to decide
      return !now.isEqualNode(next);
    },
  });
}

/** Say something to screen readers. */
export const announce = (text) => setText(document.getElementById("announcer"), text);
