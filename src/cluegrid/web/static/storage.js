// What outlives the page: saved state, and links. Both are format version 1.
import { say } from "./strings.js";

const VERSION = 1;
const LINK = `#p${VERSION}=`;
const MOST_BYTES = 8 << 20;

export function load(name) {
  try {
    const saved = JSON.parse(localStorage.getItem(`cluegrid.${name}`));
    return saved?.version === VERSION ? saved : {};
  } catch {
    return {};
  }
}

// False if the browser has no room, or forbids it.
export function save(name, state) {
  try {
    localStorage.setItem(`cluegrid.${name}`, JSON.stringify({ ...state, version: VERSION }));
    return true;
  } catch {
    return false;
  }
}

// 64 bits of FNV-1a. The browser's own hashes exist only on secure origins.
export function gameName(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return `game.${hash.toString(16)}`;
}

// The puzzle is in the fragment, which a browser sends to no server.
export async function linkTo({ text, left_of }) {
  const packed = new Blob([JSON.stringify({ text, left_of })]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return location.origin + location.pathname + LINK + code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export const isLink = (hash) => /^#p\d+=/.test(hash);

export async function puzzleIn(hash) {
  if (!hash.startsWith(LINK)) throw new Error(say("newerLink"));
  try {
    const code = atob(hash.slice(LINK.length).replaceAll("-", "+").replaceAll("_", "/"));
    let size = 0;
    const bounded = new TransformStream({
      transform: (chunk, out) => ((size += chunk.length) > MOST_BYTES ? out.error() : out.enqueue(chunk)),
    });
    const bytes = new Blob([Uint8Array.from(code, (character) => character.charCodeAt(0))]).stream();
    const { text, left_of } = await new Response(bytes.pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded)).json();
    return { text: text.toString(), left_of: left_of ?? null };
  } catch {
    throw new Error(say("badLink"));
  }
}
