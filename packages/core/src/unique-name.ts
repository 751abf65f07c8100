/** Returns `wanted`, or if that is taken, `wanted` with the separator and the first number from 2 that makes it free. */
export function uniqueName(wanted: string, separator: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}${separator}${number}`;
  return name;
}
