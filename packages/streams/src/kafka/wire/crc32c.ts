const POLYNOMIAL = 0x82f63b78;

/** Eight tables of 256, so that a turn of the loop takes eight bytes (Kounavis and Berry, "slicing-by-8", 2005). */
const TABLE = new Int32Array(8 * 256);
for (let byte = 0; byte < 256; byte++) {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? POLYNOMIAL : 0);
  TABLE[byte] = crc;
}
const at = (table: number, value: number): number => TABLE[256 * table + (value & 0xff)] as number;
for (let i = 256; i < TABLE.length; i++)
  TABLE[i] = ((TABLE[i - 256] as number) >>> 8) ^ at(0, TABLE[i - 256] as number);

/** The checksum of Kafka's batches (RFC 3720, B.4). Node's zlib has only the other CRC-32. */
export function crc32c(bytes: DataView, start: number, end: number): number {
  let crc = -1;
  let i = start;
  for (; i + 8 <= end; i += 8) {
    const low = crc ^ bytes.getInt32(i, true);
    const high = bytes.getInt32(i + 4, true);
    crc = at(7, low) ^ at(6, low >>> 8) ^ at(5, low >>> 16) ^ at(4, low >>> 24);
    crc ^= at(3, high) ^ at(2, high >>> 8) ^ at(1, high >>> 16) ^ at(0, high >>> 24);
  }
  for (; i < end; i++) crc = (crc >>> 8) ^ at(0, crc ^ bytes.getUint8(i));
  return ~crc;
}
