/* Kafka's primitive types. See https://kafka.apache.org/protocol#protocol_types */

const WORD = 2 ** 32;

const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const zigzag = (value: number): number => ((value << 1) ^ (value >> 31)) >>> 0;

export const varintSize = (value: number): number => Math.ceil((32 - Math.clz32(zigzag(value) | 1)) / 7);

/** Writes into one buffer, which must be large enough. */
export class ByteWriter {
  readonly view: DataView;
  at = 0;
  readonly #bytes: Buffer;

  constructor(capacity: number) {
    this.#bytes = Buffer.allocUnsafe(capacity);
    this.view = viewOf(this.#bytes);
  }

  get written(): Buffer {
    return this.#bytes.subarray(0, this.at);
  }

  int8(value: number): this {
    this.view.setInt8(this.at++, value);
    return this;
  }

  int16(value: number): this {
    this.view.setInt16(this.at, value);
    this.at += 2;
    return this;
  }

  int32(value: number): this {
    this.view.setInt32(this.at, value);
    this.at += 4;
    return this;
  }

  /** Writes a safe integer as 64 bits. */
  int64(value: number): this {
    return this.int32(Math.floor(value / WORD)).int32(value % WORD);
  }

  varint(value: number): this {
    let rest = zigzag(value);
    for (; rest > 0x7f; rest >>>= 7) this.int8(rest | 0x80);
    return this.int8(rest);
  }

  /** Writes text as UTF-8, with no length prefix. */
  text(value: string): this {
    this.at += this.#bytes.write(value, this.at);
    return this;
  }

  string(value: string): this {
    return this.int16(Buffer.byteLength(value)).text(value);
  }
}

/** Reads Kafka's primitive types from a buffer. Reading a number past the end throws a `RangeError`. */
export class ByteReader {
  at = 0;
  readonly bytes: Buffer;
  readonly #view: DataView;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    this.#view = viewOf(bytes);
  }

  skip(count: number): this {
    this.at += count;
    return this;
  }

  int8(): number {
    return this.#view.getInt8(this.at++);
  }

  int16(): number {
    return this.#view.getInt16(this.skip(2).at - 2);
  }

  int32(): number {
    return this.#view.getInt32(this.skip(4).at - 4);
  }

  /** Exact up to 2^53, which no offset reaches. */
  int64(): number {
    return this.int32() * WORD + (this.int32() >>> 0);
  }

  /** Reads a 32-bit zigzag varint. A longer one is skipped correctly, but its value is wrong. */
  varint(): number {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = this.int8();
      value |= (byte & 0x7f) << shift;
    }
    return (value >>> 1) ^ -(value & 1);
  }

  /** A length of -1 stands for null, which gives "". */
  text(length: number): string {
    return length > 0 ? this.bytes.toString("utf8", this.at, this.skip(length).at) : "";
  }
}
