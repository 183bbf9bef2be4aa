// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Plain http and React Native have no crypto.subtle.

const BLOCK = 64;
const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter((number, index, all) =>
  all.slice(0, index).every((smaller) => number % smaller),
);
const fractionBits = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = PRIMES.slice(0, 8).map(Math.sqrt).map(fractionBits);
const ROUNDS = PRIMES.map(Math.cbrt).map(fractionBits);

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

// A long game takes tens of thousands of blocks, and allocating for each would be most of the work.
const words = new Int32Array(ROUNDS.length);

/** @param {Uint8Array} bytes */
export const sha256 = (bytes) => finish(INITIAL, 0, bytes);

/**
 * Gives a function that signs messages. The key's two blocks are hashed only once.
 * @param {Uint8Array} key Of 64 bytes at most.
 * @returns {(message: Uint8Array) => Uint8Array}
 */
export function hmacWith(key) {
  const [inner, outer] = [0x36, 0x5c].map((pad) => {
    const block = Uint8Array.from({ length: BLOCK }, (_, index) => (key[index] ?? 0) ^ pad);
    return compress(INITIAL, block, 0);
  });
  return (message) => finish(outer, BLOCK, finish(inner, BLOCK, message));
}

/**
 * The digest of a message that ends with `bytes`.
 * @param {number[]} hash The state after the message's earlier blocks.
 * @param {number} hashed Their length in bytes.
 * @param {Uint8Array} bytes
 */
function finish(hash, hashed, bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  writeWord(padded, padded.length - 4, (hashed + bytes.length) * 8);
  for (let start = 0; start < padded.length; start += BLOCK) hash = compress(hash, padded, start);
  const digest = new Uint8Array(4 * hash.length);
  hash.forEach((word, index) => writeWord(digest, 4 * index, word));
  return digest;
}

/**
 * @param {number[]} hash
 * @param {Uint8Array} bytes
 * @param {number} start Of the block.
 */
function compress(hash, bytes, start) {
  let [a, b, c, d, e, f, g, h] = hash;
  for (let t = 0; t < ROUNDS.length; t++) {
    words[t] = t < 16 ? readWord(bytes, start + 4 * t) : scheduled(t);
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUNDS[t] + words[t];
    const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    h = g;
    g = f;
    f = e;
    e = (d + t1) | 0;
    d = c;
    c = b;
    b = a;
    a = (t1 + t2) | 0;
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => (word + hash[index]) | 0);
}

/** @param {number} t */
function scheduled(t) {
  const far = words[t - 15];
  const near = words[t - 2];
  const s0 = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
  const s1 = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
  return words[t - 16] + s0 + words[t - 7] + s1;
}

/** @type {(bytes: Uint8Array, at: number) => number} */
function readWord(bytes, at) {
  return (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
}

/** @type {(bytes: Uint8Array, at: number, word: number) => void} */
function writeWord(bytes, at, word) {
  for (let index = 0; index < 4; index++) bytes[at + index] = word >>> (24 - 8 * index);
}
