// Unpacks the worker's assets. All are gzip, which has a checksum; inside it most are Brotli, which is smaller.
import { decompress, initSync } from "brotli-dec-wasm/web";
import { unzipped } from "../bytes.mjs";

const BROTLI = "brot"; // as site/assets.py marks them
let decoding;

/** `decoder` is a promise of the asset that holds Brotli's WebAssembly. */
export async function unpacked(bytes, decoder) {
  const content = new Uint8Array(await unzipped(bytes).arrayBuffer());
  if (new TextDecoder().decode(content.subarray(0, BROTLI.length)) !== BROTLI) return content;
  decoding ??= decoder.then(unpacked).then((module) => initSync({ module }));
  await decoding;
  return decompress(content.subarray(BROTLI.length));
}
