// ChaCha20, as in RFC 8439. Browsers keep their own ciphers from pages without HTTPS, such as `serve --lan` gives.
const SIGMA = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const QUARTERS = [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15], [0, 5, 10, 15], [1, 6, 11, 12], [
  2,
  7,
  8,
  13,
], [3, 4, 9, 14]];

function wordsIn(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return Array.from({ length: bytes.length / 4 }, (_, place) => view.getUint32(4 * place, true));
}

function block(start) {
  const state = Uint32Array.from(start);
  function mix(sum, term, turned, bits) {
    state[sum] += state[term];
    state[turned] ^= state[sum];
    state[turned] = (state[turned] << bits) | (state[turned] >>> (32 - bits));
  }
  for (let round = 0; round < 10; round++) {
    for (const [a, b, c, d] of QUARTERS) {
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  return state.map((word, place) => word + start[place]);
}

// Both encrypts and decrypts, with a key of 32 bytes and a nonce of 12.
export function chacha20(key, nonce, bytes) {
  const start = [...SIGMA, ...wordsIn(key), 0, ...wordsIn(nonce)];
  let stream;
  return bytes.map((byte, place) => {
    if (place % 64 === 0) {
      start[12] += 1;
      stream = block(start);
    }
    return byte ^ (stream[(place % 64) >> 2] >>> (8 * (place % 4)));
  });
}
