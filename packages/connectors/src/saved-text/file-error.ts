import { messageOf, WeirError } from "@weir/core";

/** Why a file could not be opened, in words. */
export function fileError(error: unknown, path: string): WeirError {
  if (error instanceof WeirError) return error;
  const options = { cause: error };
  switch ((error as NodeJS.ErrnoException | undefined)?.code) {
    case "ENOENT":
    case "ENOTDIR":
      return new WeirError("not_found", `There is no file or folder at ${path}. Check the path.`, options);
    case "EACCES":
    case "EPERM":
      return new WeirError("permission_denied", `Weir may not read ${path}. Give its user read access.`, options);
    case "EISDIR":
      return new WeirError("bad_file", `${path} is a folder. Name a file in it.`, options);
    default:
      return new WeirError("bad_file", `${path} cannot be read: ${messageOf(error)}`, options);
  }
}
