// Compresses a file in place with Brotli, at a quality from 0 to 11.
import fs from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";
import { answer } from "./job.mjs";

answer(([path, quality]) => {
  const params = {
    [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS,
    [constants.BROTLI_PARAM_QUALITY]: quality,
  };
  fs.writeFileSync(path, brotliCompressSync(fs.readFileSync(path), { params }));
  return null;
});
