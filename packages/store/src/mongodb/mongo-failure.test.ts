import { MongoNetworkError, MongoServerError } from "mongodb";
import { expect, it } from "vitest";
import { explained } from "./mongo-failure.ts";

const failureOf = (cause: Error) => explained(() => Promise.reject(cause)).catch((error) => error);
const atlas = (message: string) => new MongoServerError({ message, code: 8000, codeName: "AtlasError" });

it.each([
  [atlas("user is not allowed to do action [update] on [weir.runtime]"), "store_refused", "[update] on [weir.runtime]"],
  [atlas("bad auth : Authentication failed."), "store_refused", "refused the login"],
  [atlas("you are over your space quota, using 513 MB of 512 MB"), "storage_failed", "space quota"],
  [new MongoServerError({ message: "not primary", code: 10_107 }), "store_unavailable", "not primary"],
  [new MongoNetworkError("connection reset"), "store_unavailable", "connection reset"],
])("only what may pass is an outage: %s", async (cause, code, words) => {
  expect(await failureOf(cause)).toMatchObject({ code, message: expect.stringContaining(words) });
});
