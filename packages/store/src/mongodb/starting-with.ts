/** A filter for strings that start with these very characters. MongoDB answers an anchored literal from an index. */
export function startingWith(prefix: string): { $regex: string } {
  return { $regex: `^${prefix.replace(/[\\^$.*+?()[\]{}|#-]/g, "\\$&").replaceAll("\0", "\\x00")}` };
}
