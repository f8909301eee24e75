// Builds the web app into the gateway's package, which serves it.
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";

export default defineConfig({
  plugins: [react(), compression({ algorithms: ["gzip"] })],
  build: {
    outDir: process.env.OCEAN_WEB ?? "../../services/gateway/ocean_gateway/web",
    emptyOutDir: true,
    assetsInlineLimit: 0, // the content security policy allows no inlined fonts
    cssTarget: ["chrome123", "firefox120", "safari17.5"], // the first with light-dark()
    chunkSizeWarningLimit: 800,
  },
  server: { proxy: { "/api": { target: process.env.OCEAN_URL ?? "http://127.0.0.1:8470", ws: true } } },
});
