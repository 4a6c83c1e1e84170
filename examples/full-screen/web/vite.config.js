export default {
  build: {
    // The server's Content-Security-Policy allows no inline data.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
    rolldownOptions: { input: "play.html" },
  },
};
