// Reads the WebSocket frames that a client sends, none of which is longer than 64 KiB.

const TEXT = 0x81;
const HAS_LONG_LENGTH = 126;
const MASK_BYTES = 4;

/** Gives a function that takes the next bytes, and returns the text messages that they complete. */
export function textReader() {
  let unread = Buffer.alloc(0);
  return (/** @type {Buffer} */ data) => {
    const texts = [];
    unread = Buffer.concat([unread, data]);
    for (let frame = firstFrame(unread); frame; frame = firstFrame(unread)) {
      if (unread[0] === TEXT) texts.push(frame.payload.toString());
      unread = unread.subarray(frame.end);
    }
    return texts;
  };
}

/**
 * Null if it has not all arrived.
 * @param {Buffer} bytes
 */
function firstFrame(bytes) {
  if (bytes.length < 2 + MASK_BYTES) return null;
  const shortLength = bytes[1] & 0x7f;
  const isLong = shortLength === HAS_LONG_LENGTH;
  const maskAt = isLong ? 4 : 2;
  const start = maskAt + MASK_BYTES;
  const end = start + (isLong ? bytes.readUInt16BE(2) : shortLength);
  if (bytes.length < end) return null;
  const masked = bytes.subarray(start, end);
  return { end, payload: masked.map((byte, index) => byte ^ bytes[maskAt + (index % MASK_BYTES)]) };
}
