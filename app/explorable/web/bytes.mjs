/** A response whose body is the gzipped bytes, unzipped. Reading it fails if they are damaged. */
export const unzipped = (bytes, options) =>
  new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")), options);

export async function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  return new Uint8Array(await (await fetch(`data:;base64,${text}`)).arrayBuffer());
}

export function toBase64(bytes) {
  if (bytes.toBase64) return bytes.toBase64();
  let text = "";
  for (let k = 0; k < bytes.length; k += 8192) text += String.fromCharCode.apply(null, bytes.subarray(k, k + 8192));
  return btoa(text);
}
