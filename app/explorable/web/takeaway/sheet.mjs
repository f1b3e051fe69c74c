// Turns the SVG that Python draws into a file: with the page's font inside it, or as pixels.
import { toBase64 } from "../bytes.mjs";
import { make } from "../dom.mjs";

let fontRule;

async function embeddedFont() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const { cssText } = rules.find((rule) => /^@font-face(?=.*Source Sans 3)(?=.*400)(?!.*italic)/s.test(rule.cssText));
  const address = /url\("?(.*?)"?\)/.exec(cssText)[1];
  const font = new Uint8Array(await (await fetch(address)).arrayBuffer());
  return cssText.replace(address, `data:font/woff2;base64,${toBase64(font)}`);
}

export async function asSvg(sheet) {
  fontRule ??= await embeddedFont();
  return new Blob([sheet.replace(">", () => `><style>${fontRule}</style>`)], { type: "image/svg+xml" });
}

/** A 2D context with the sheet painted on it. */
export async function painted(sheet, scale = 1) {
  const image = new Image();
  image.src = URL.createObjectURL(await asSvg(sheet));
  await image.decode();
  const size = { width: Math.round(image.width * scale), height: Math.round(image.height * scale) };
  const context = make("canvas", size).getContext("2d", { willReadFrequently: true });
  context.drawImage(image, 0, 0, size.width, size.height);
  URL.revokeObjectURL(image.src);
  return context;
}

/** Not by toBlob, which Chromium leaves for an idle moment and can put off for seconds. */
export const asPng = async (sheet) => (await fetch((await painted(sheet, 3)).canvas.toDataURL())).blob();
