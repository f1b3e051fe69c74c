/** A response whose body is the gzipped bytes, unzipped. Reading it fails if they are damaged. */
export const unzipped = (bytes, options) =>
  new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")), options);

export async function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  return new Uint8Array(await (await fetch(`data:;base64,${text}`)).arrayBuffer());
}
