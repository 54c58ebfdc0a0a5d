import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: {
    outDir: "../app/kernelwatch_app/dashboard/static",
    emptyOutDir: true,
    // The server's content security policy allows files from itself only, so nothing is inlined.
    assetsInlineLimit: 0,
    target: "es2022",
    rollupOptions: {
      // Libraries say "use client" for servers that render React, and there is none here.
      onwarn: (warning, warn) => warning.code !== "MODULE_LEVEL_DIRECTIVE" && warn(warning),
    },
  },
  server: { proxy: { "/api": process.env.KERNELWATCH_SERVER ?? "http://127.0.0.1:8000" } },
});
