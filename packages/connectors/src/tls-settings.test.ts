import { expect, it } from "vitest";
import { tlsOrClearText, tlsSettingsOf } from "./tls-settings.ts";

it.each([
  ["", "prefer"],
  ["sslmode=disable", "disable"],
  ["ssl=false", "disable"],
  ["SSL_MODE=Required", "require"],
  ["ssl=true", "verify-full"],
  ["ssl=true&sslmode=require", "require"],
  ["ssl=true&sslmode=disable", "verify-full"],
  ["useSSL=true&verifyServerCertificate=false", "require"],
  ["useSSL=true&verifyServerCertificate=true", "verify-ca"],
  ["tls=skip-verify", "require"],
  ["sslrootcert=system", "verify-full"],
])("reads %j as %s", (query, mode) => {
  expect(tlsSettingsOf(`db://host/shop?${query}`, { mode: "prefer" })).toMatchObject({ mode, url: "db://host/shop" });
});

it("keeps other parameters as they were written", () => {
  const url = "db://host/shop?options=-c%20a%3Db&sslmode=require&x=1+2";
  expect(tlsSettingsOf(url, { mode: "prefer" }).url).toBe("db://host/shop?options=-c%20a%3Db&x=1+2");
});

it("lets no parameter switch off the TLS of a scheme", () => {
  expect(tlsSettingsOf("rediss://host?ssl=false", { mode: "verify-full", isFromScheme: true }).mode).toBe(
    "verify-full",
  );
});

it.each([
  ["sslmode=requird", /Give one of: disable, allow/],
  ["sslmod=require", /"sslmod", which Weir does not know/],
  ["sslrootcert=/no/such/ca.pem", /cannot be read \(ENOENT\)/],
  ["sslmode=prefer", /cannot negotiate/],
])("refuses %j", (query, message) => {
  expect(() => tlsOrClearText(tlsSettingsOf(`db://host?${query}`, { mode: "disable" }))).toThrow(message);
});
