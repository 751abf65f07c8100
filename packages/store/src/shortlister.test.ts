import { expect, it } from "vitest";
import { exactSearch } from "./exact-search.ts";
import { Shortlister } from "./shortlister.ts";

let seed = 7;
function randomVector() {
  const vector = new Float32Array(96).map(() => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647 - 0.5;
  });
  const length = Math.hypot(...vector);
  return vector.map((part) => part / length);
}

const points = Array.from({ length: 8000 }, (_, at) => ({
  id: String(at),
  vector: randomVector(),
  fields: { shelf: String(at % 100) },
}));

it.each([undefined, { shelf: ["3", "41"] }])("keeps the nearest points that pass the filter %j", (where) => {
  const options = { vector: randomVector(), limit: 5, where };
  const shortlist = new Shortlister(points).shortlist(options);
  expect(shortlist.length).toBeLessThan(points.length / 2);
  expect(exactSearch(shortlist, { ...options, where: undefined })).toEqual(exactSearch(points, options));
});
