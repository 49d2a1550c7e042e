// A puzzle in the fragment of an address, which a browser sends to no server.
import { say } from "./strings.js";

const LINK = /^#p(\d+)=(.*)$/s;
const NEWEST = 2;
const MOST_BYTES = 8 << 20;

// Version 1 is written where it is enough, so that an older cluegrid opens the link too.
export async function linkTo({ text, left_of, corrections }) {
  const isCorrected = Object.keys(corrections).length > 0;
  const content = JSON.stringify({ text, left_of, ...(isCorrected && { corrections }) });
  const packed = new Blob([content]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}${location.pathname}#p${isCorrected ? 2 : 1}=${code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export const isLink = (hash) => LINK.test(hash);

export async function puzzleIn(hash) {
  const [, version, packed] = hash.match(LINK);
  if (+version > NEWEST) throw new Error(say("newerLink"));
  try {
    const code = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    let size = 0;
    const bounded = new TransformStream({
      transform: (chunk, out) => ((size += chunk.length) > MOST_BYTES ? out.error() : out.enqueue(chunk)),
    });
    const bytes = new Blob([Uint8Array.from(code, (character) => character.charCodeAt(0))]).stream();
    const { text, left_of, corrections } = await new Response(bytes.pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded)).json();
    return { text: text.toString(), left_of: left_of ?? null, corrections: corrections ?? {} };
  } catch {
    throw new Error(say("badLink"));
  }
}
