import { chmod, cp, mkdir, symlink, writeFile } from "node:fs/promises";
import { machine } from "node:os";
import { join } from "node:path";
import { cached, fromCondaForge, fromDebian, run } from "./install.mjs";

const C_LIBRARIES = ["libc.so.6", "libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1", "libutil.so.1"];

/** Debian's, unpacked. It starts itself again with no variables, so the way to its libraries must be in the program. */
async function buildah() {
  const home = await fromDebian(["buildah", "patchelf"]);
  const libraries = ["usr/lib", "lib"].map((folder) => join(home, folder, `${machine()}-linux-gnu`)).join(":");
  const patched = await cached("buildah-patched", async (dir) => {
    await mkdir(dir);
    const flags = ["--force-rpath", "--set-rpath", libraries, "--output", join(dir, "buildah")];
    await run([join(home, "usr/bin/patchelf"), ...flags, join(home, "usr/bin/buildah")]);
    await chmod(join(dir, "buildah"), 0o755);
  });
  return join(patched, "buildah");
}

/** The files of a base image that needs no container registry: Node 24, BusyBox, and this system's C library. */
async function baseImage() {
  const [node, busybox] = await Promise.all([fromCondaForge("nodejs=24"), fromDebian(["busybox-static"])]);
  return cached("base-image", async (root) => {
    for (const folder of ["bin", "etc", "tmp", "usr/bin"]) await mkdir(join(root, folder), { recursive: true });
    const isNeeded = (path) => !/\/(?:include|share|conda-meta|icu)$|\.a$|lib(?:[a-z]*san|gomp)\./.test(path);
    await cp(node, join(root, "usr/local"), { recursive: true, verbatimSymlinks: true, filter: isNeeded });
    const loader = /\/\S*ld-linux\S+/.exec(await run(["ldd", join(node, "bin/node")]))[0];
    for (const path of [loader, ...C_LIBRARIES.map((name) => `/lib/${machine()}-linux-gnu/${name}`)])
      await cp(path, join(root, path), { dereference: true });
    await cp(join(busybox, "bin/busybox"), join(root, "bin/busybox"));
    for (const name of (await run([join(root, "bin/busybox"), "--list"])).trim().split("\n"))
      if (name !== "busybox") await symlink("busybox", join(root, "bin", name));
    await symlink("/bin/busybox", join(root, "usr/bin/env"));
    await writeFile(join(root, "etc/passwd"), "root:x:0:0::/root:/bin/sh\n");
    await chmod(join(root, "tmp"), 0o1777);
  });
}

/** What tests need installed, and not started. Each gives a path. */
export const TOOLS = {
  helm: async () => join(await fromCondaForge("kubernetes-helm=4"), "bin/helm"),
  buildah,
  "base-image": baseImage,
};
