/**
 * A capturing click listener. The second click of a double click lands on whatever the first left under the pointer,
 * so it presses no button. A table's heading is exempt, since two clicks there sort it the other way.
 */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof Element) || !event.target.closest("button:not(th *)")) return;
  event.preventDefault();
  event.stopPropagation();
}
