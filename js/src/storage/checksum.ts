/** A 32-bit checksum. Links and saved work hold its results, so it must never change. */
export function checksum(text: string) {
  let sum = 0;
  for (const character of text) sum = Math.imul(sum, 31) + character.charCodeAt(0);
  return sum >>> 0;
}
