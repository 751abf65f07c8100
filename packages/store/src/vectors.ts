export interface Point {
  readonly id: string;
  /** Of unit length. */
  readonly vector: Float32Array;
  readonly fields?: Readonly<Record<string, string>>;
}

export interface NearestOptions {
  readonly vector: Float32Array;
  readonly limit: number;
  /** Each named field must hold one of the listed values. */
  readonly where?: Readonly<Record<string, readonly string[]>>;
}

export interface VectorIndex {
  upsert(points: readonly Point[]): Promise<void>;
  delete(ids: readonly string[]): Promise<void>;
  /** The points that exist among these ids. */
  get(ids: readonly string[]): Promise<Point[]>;
  /** By cosine similarity, best first. */
  nearest(options: NearestOptions): Promise<{ id: string; score: number }[]>;
  /** Reads again what other processes wrote, where this index keeps a copy in memory. */
  refresh(): Promise<void>;
  clear(): Promise<void>;
}

export interface IndexOptions {
  /** `SERVICE.WHAT`. */
  readonly name: string;
  readonly dimensions: number;
  /** Every other index whose name starts with this is emptied. */
  readonly replaces?: string;
}

export interface Vectors {
  /** Opens an index, creating it if need be. */
  index(options: IndexOptions): Promise<VectorIndex>;
  close(): Promise<void>;
}
