// An embed's height was fixed when its code was copied, perhaps at another width or for an earlier version of the figure.
import { navigation } from "../links.mjs";

const root = document.documentElement;

/** Shrink the plots if that saves scrolling. If even the smallest would not, they keep their size. */
function fitPlots() {
  const fits = (room) => {
    root.style.setProperty("--embed-room", `${room}px`);
    return root.scrollHeight <= innerHeight;
  };
  if (root.dataset.view !== "embed") return;
  let [low, high] = [0, 2 * innerHeight];
  if (fits(high) || !fits(low)) return root.style.removeProperty("--embed-room");
  while (high - low > 2) {
    const middle = (low + high) / 2;
    [low, high] = fits(middle) ? [middle, high] : [low, middle];
  }
  fits(low);
}

/** Not after every input, or the plots would change size under the pointer. */
export function keepEmbedFitted() {
  addEventListener("resize", fitPlots);
  navigation.addEventListener("navigate", fitPlots);
  document.fonts.addEventListener("loadingdone", fitPlots);
  document.addEventListener("reply", ({ detail }) => detail.request.kind === "open" && fitPlots(), { capture: true });
}
