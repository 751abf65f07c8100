import { z } from "zod";
import { WeirError } from "./errors.ts";

const MAX_FILE_BYTES = 20 * 2 ** 20;
const BYTES_PER_PIECE = 0x8000;

/** The value of a message that is a file. Use it as the schema of an input that takes one. */
export const FileSchema = z.object({ name: z.string(), mediaType: z.string(), size: z.int(), base64: z.string() });
export type FileValue = z.infer<typeof FileSchema>;

export interface FileToPost {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly mediaType?: string;
}

/** The name loses any folders, so that no agent can be led to write outside its own. */
export function fileValueOf({ name, bytes, mediaType = "application/octet-stream" }: FileToPost): FileValue {
  if (bytes.length > MAX_FILE_BYTES)
    throw new WeirError(
      "too_large",
      `A file may have up to ${MAX_FILE_BYTES / 2 ** 20} MB. Register a larger one as a source.`,
    );
  let binary = "";
  for (let at = 0; at < bytes.length; at += BYTES_PER_PIECE)
    binary += String.fromCharCode(...bytes.subarray(at, at + BYTES_PER_PIECE));
  return {
    name: name.replace(/^.*[\\/]/s, "").replace(/^\.*$/, "file"),
    mediaType,
    size: bytes.length,
    base64: btoa(binary),
  };
}
